import textwrap
from collections import Counter
from itertools import chain

from hypothesis import given
from hypothesis import strategies as st

from ngram_tui.predictor.document import Document
from ngram_tui.predictor.tally import grams
from ngram_tui.storage.model.info import START
from ngram_tui.text import tokens
from ngram_tui.text.paragraphs import Wrapping
from tests.test_tokens import AWKWARD

WRAPPED = textwrap.fill(
    "It was late in the year. We came to the house on the hill at last. " * 4, 60
)
pieces = st.lists(
    st.sampled_from([*AWKWARD, "\n", "the cat ", " sat on it ", WRAPPED]), max_size=30
)
fractions = st.floats(0, 1)


@given(st.lists(st.tuples(fractions, fractions, pieces.map("".join), st.booleans()), max_size=8))
def test_a_document_told_of_edits_counts_what_a_fresh_one_would(edits):
    text = "One two three four five six seven.\nAnd the cat sat on it too."
    document = Document(text)
    document.after("").best("", 1)

    def position(offset):
        return text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset) - 1

    seen = set()
    for where, reach, new, is_whole in edits:
        start = int(where * len(text))
        end = min(start + int(reach * 12), len(text))
        changed = text[:start] + new + text[end:]
        if is_whole:
            document.set_text(changed)
        else:
            document.replace(position(start), position(end), new)
        text, fresh = changed, Document(changed)
        assert document.lines == text.split("\n")
        paragraphs = chain.from_iterable(Wrapping.of(fresh.lines).paragraphs([fresh.lines]))
        plain = Counter(gram for each in paragraphs for gram in grams([START, *tokens.split(each)]))
        assert all(fresh.after(context)[word] == count for (context, word), count in plain.items())
        seen |= {context for context, _ in plain}
        for context in seen:
            ours, theirs = document.after(context), fresh.after(context)
            assert ours == theirs
            assert not ours or (ours.total, ours.best("", 3)) == (theirs.total, theirs.best("", 3))
