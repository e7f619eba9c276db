"""What keeps a key cheap in a huge text must not change what the key does."""

from itertools import pairwise
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from ngram_tui.editing import search
from ngram_tui.editing.buffer import Buffer
from ngram_tui.tui.editor import wrapping
from ngram_tui.tui.editor.wrapping import STRETCH, cells_between, row_around

texts = st.lists(st.sampled_from(["a", "bc", " ", "\n", "\r\n", "\t", "中"]), max_size=12).map(
    "".join
)


@given(texts, st.lists(st.tuples(st.floats(0, 1), st.floats(0, 1), texts), max_size=5))
def test_the_word_count_stays_true_through_edits_and_undo(text, edits):
    buffer = Buffer(text)
    for *shares, new in edits:
        size = buffer.document.offset_of(buffer.document.end)
        buffer.replace(*(buffer.document.position_of(int(at * size)) for at in sorted(shares)), new)
        assert buffer.words == len(buffer.raw.split())
    for _ in edits:
        buffer.undo()
    assert (buffer.raw, buffer.words) == (text, len(text.split()))


def test_replacing_all_keeps_each_line_end_and_takes_the_new_text_literally():
    buffer = Buffer(raw := "x\none\r\ntwo\rOne one\nx\r\n")
    assert search.replace_all(buffer, "one", r"\1 \n") == 3
    assert buffer.raw == (changed := "x\n\\1 \\n\r\ntwo\r\\1 \\n \\1 \\n\nx\r\n")
    buffer.undo()
    assert buffer.raw == raw
    buffer.redo()
    assert buffer.raw == changed


def test_finding_goes_round_a_line_both_ways():
    buffer, starts = Buffer("ab ab ab"), []
    for step in (1, 1, 0, 1, 1, -1, -1):
        assert search.find(buffer, "ab", step)
        starts.append(buffer.selection[0][1])
    assert starts == [0, 3, 3, 6, 0, 6, 3]


def rows_of(line, width):
    rows = [row_around(line, 0, width)]
    while rows[-1][1] <= len(line):
        rows.append(row_around(line, rows[-1][1], width))
    return rows


@given(
    st.lists(st.sampled_from(["word ", " ", "x" * 90, "中" * 70, "e\u0301" * 60]), max_size=20),
    st.integers(4, 80),
)
def test_rows_tile_a_line_whichever_column_they_are_found_from(pieces, width):
    line = "".join(pieces)
    with patch.object(wrapping, "STRETCH", 250):
        rows = rows_of(line, width)
        assert (rows[0][0], rows[-1][1]) == (0, len(line) + 1)
        assert all(above[1] == below[0] for above, below in pairwise(rows))
        for start, end in rows:
            assert row_around(line, end - 1, width) == (start, end)
            assert (
                cells_between(line, start, start + len(line[start:end].removesuffix(" "))) <= width
            )
            assert not line.startswith("\u0301", start)


def test_a_huge_line_breaks_only_between_words():
    line = "some words of it " * STRETCH
    assert all(line[start - 1] == " " for start, _ in rows_of(line, 70)[1:])
