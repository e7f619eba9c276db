"""Commit messages, and the copy of a reply."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.commit_message import wrap
from ngram_tui.editing.own_part import own_part
from ngram_tui.storage.files.text_file import TextFile
from tests.driver import editing

COMMIT = "COMMIT_EDITMSG"
FULL = "word " * 13 + "ending"  # 71 columns


def wrapped(text, name=COMMIT):
    """A caret stands for the cursor."""
    buffer = Buffer(text.replace("^", ""))
    buffer.move(buffer.document.position_of(text.index("^")))
    wrap(buffer, name)
    at = buffer.document.offset_of(buffer.cursor)
    return f"{buffer.raw[:at]}^{buffer.raw[at:]}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"S\n\n{FULL} mo^re\nand\n# c", f"S\n\n{FULL}\nmo^re and\n# c"),
        ("S\nso^\non\nSigned-off-by: A\n", "S\nso^ on\nSigned-off-by: A\n"),
        (f"S\n\n- a\n- {FULL} ^\n- b", f"S\n\n- a\n- {FULL[:-7]}\n  ending ^\n- b"),
        (f"S\n\n> ^{FULL}\n> on\nmine", f"S\n\n> ^{FULL[:-7]}\n> ending on\nmine"),
        (f"S\n\n{FULL} #12^", f"S\n\n{FULL[:-7]}\nending #12^"),
        (f"{FULL} subject^\n", None),
        (f"S\n\n# {FULL}^", None),
        (f"S\n# {'-' * 24} >8 {'-' * 24}\n+{FULL} a^\n+b", None),
    ],
)
def test_wrapping(text, expected):
    assert wrapped(text) == (expected or text)


@given(st.lists(st.sampled_from(["so ", "a" * 30, " ", "\n", "- ", "#1 ", "> ", "\t"])), st.data())
def test_wrapping_keeps_every_word_and_is_one_undo(pieces, data):
    buffer = Buffer(text := "".join(pieces))
    buffer.move(buffer.document.position_of(data.draw(st.integers(0, len(text)))))
    wrap(buffer, "note.txt")
    assert buffer.raw.replace(">", "").split() == text.replace(">", "").split()
    buffer.undo()
    assert buffer.raw == text


async def test_a_commit_message_shows_its_columns_and_wraps():
    Path(COMMIT).write_text(f"Subject\n\n{FULL} more\n# A comment\n")
    async with editing(COMMIT, size=(80, 24)) as user:
        await user.type("<down><down>", "<alt+j>", "<escape>")
        rows = user.rows(user.screen.editor)
    assert [row.find("│") for row in rows[:5]] == [50, 72, 72, 72, -1]
    assert rows[3].startswith("more ")


OWN = "Yes.\n  See <https://example.org/a>"
REPLY = f"{OWN}\n\nOn Mon, 4 Jan 2027 at 10:02, Sam <sam@example.org> wrote:\n"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.txt", f"{REPLY}> Coming?\n>\n> Sam\n", OWN),
        ("a.txt", f"{REPLY}Coming?\n", OWN),
        ("a.txt", "> One?\nYes.\n\n> Two?\n\nNo.", "Yes.\n\nNo."),
        ("mutt-a-1", f"To: sam@example.org\n\n{REPLY}> Coming?", f"To: sam@example.org\n\n{OWN}"),
        ("a.md", "As she said:\n\n> Less is more.", None),
        ("a.txt", "A list\n---\n\n\n  - of things\n", None),
        ("a.txt", "> Only a quotation", None),
    ],
)
def test_the_own_part_of_a_reply(name, text, expected):
    assert "\n".join(own_part(TextFile(Path(name)), text.split("\n"))) == (expected or text)


async def test_the_copy_of_a_reply_leaves_out_the_quotation_but_the_terminal_gets_it():
    async with editing() as user:
        await user.paste(f"{REPLY}> Coming?")
        await user.send("<alt+q>")
    assert (user.app.clipboard, "> Coming?" in user.app.return_value) == (OWN, True)
