import textwrap
from collections import Counter, defaultdict
from itertools import chain
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ngram_tui.predictor.document import document as documents
from ngram_tui.predictor.document.document import COUNTED, Document
from ngram_tui.predictor.document.tally import grams
from ngram_tui.predictor.document.text_index import runs
from ngram_tui.text.paragraphs import Wrapping
from tests.text.test_tokens import AWKWARD

WRAPPED = textwrap.fill(
    "It was late in the year. We came to the house on the hill at last. " * 4, 60
)
PIECES = [*AWKWARD, "\n", "the cat ", " sat on it ", ", The McCat", WRAPPED, "x" * 250]
fractions = st.floats(0, 1)
edits = st.lists(
    st.tuples(
        fractions,
        st.sampled_from([0, 1, 2, 12, 300]),
        st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
        st.booleans(),
    ),
    max_size=10,
)


def position(text, offset):
    return text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset) - 1


def edit(document, text, where, reach, new, is_whole):
    start = int(where * len(text))
    end = min(start + reach, len(text))
    changed = text[:start] + new + text[end:]
    if is_whole:
        document.set_text(changed)
    else:
        reached = document.replace(position(text, start), position(text, end), new)
        assert reached == position(changed, start + len(new))
    return changed


def counted_plainly(text):
    lines, found = text.split("\n"), defaultdict(Counter)
    paragraphs = chain.from_iterable(Wrapping.of(lines).paragraphs([lines]))
    for context, word in chain.from_iterable(map(grams, runs("\n".join(paragraphs)))):
        found[context][word] += 1
    return found


def answers(document, contexts):
    return {
        context: (dict(seen), seen.total, seen.best("", 3))
        for context in contexts
        if (seen := document.after(context))
    }


@pytest.mark.parametrize("mended", [30, 10_000])
@given(edits)
def test_a_document_told_of_edits_counts_what_a_fresh_one_would(mended, edits):
    text = "One two three four five six seven.\nAnd the cat sat on it too."
    document, contexts = Document(text), set()
    document.after("").best("", 1)
    with patch.object(documents, "_ALWAYS_MENDED", mended):
        for each in edits:
            text = edit(document, text, *each)
            assert document.lines == text.split("\n")
            contexts |= set(plain := counted_plainly(text))
            found = answers(document, contexts)
            assert {context: counts for context, (counts, *_) in found.items()} == plain
            assert found == answers(Document(text), contexts)


@given(edits, st.lists(fractions, min_size=10, max_size=10))
def test_what_counts_of_a_very_long_text_depends_only_on_it_and_the_cursor(edits, cursors):
    text = WRAPPED.replace("late", "Early") + "\n" + WRAPPED
    document, contexts = Document(text), set()
    with patch.object(documents, "COUNTED", 200):
        for each, where in zip(edits, cursors, strict=False):
            document.after("")
            text = edit(document, text, *each)
            fresh, cursor = Document(text), position(text, int(where * len(text)))
            document.look_at(cursor)
            fresh.look_at(cursor)
            contexts |= set(counted_plainly(text))
            assert answers(document, contexts) == answers(fresh, contexts)


@given(edits, fractions)
def test_offsets_and_positions_agree_after_edits(edits, where):
    document, text = Document(WRAPPED), WRAPPED
    for each in edits:
        text = edit(document, text, *each)
        at = position(text, offset := int(where * len(text)))
        assert (document.offset_of(at), document.position_of(offset)) == (offset, at)
        assert document.text_before(at, 70) == text[:offset][-70:]


def test_a_name_from_the_far_end_of_a_novel_is_offered(open_predictor):
    novel = "We met Quillfeather there.\n" + "It was late in the year.\n" * 45_000
    assert open_predictor().suggest(novel + "We met quil")[0].word == "Quillfeather"


def test_a_longer_text_is_counted_round_the_cursor():
    document = Document("first\n" + "and so on\n" * (COUNTED // 8) + "last")
    assert document.after("").counts(["first", "last"]) == [0, 1]
    document.look_at((0, 0))
    assert document.after("").counts(["first", "last"]) == [1, 0]


def test_a_long_run_of_data_is_no_word_and_parts_its_neighbours():
    document = Document(f"see {'a1+' * 200} here")
    assert (document.after(""), document.after("<s>")) == ({"see": 1, "here": 1},) * 2
