"""Bytes from the terminal: through our parser, through a real pty, and through Textual's parser."""

import os
import random
from contextlib import suppress
from pathlib import Path

import pytest
from textual import events
from textual._xterm_parser import XTermParser

if os.name != "posix":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from ngram_tui.tui.terminal import InputParser
from tests.terminal import terminal

# What is sent, and the text that it must leave.
FAULTS = {
    "colours in a paste": (
        "\x1b[200~before \x1b[31mred\x1b[0m after\x1b[201~",
        "before \x1b[31mred\x1b[0m after",
    ),
    "keys in a paste": ("\x1b[200~very \x1b\x07\r\x1bq\x11\x1b[201~", "very \x1b\x07\n\x1bq\x11"),
    "an end in a paste": ("\x1b[200~a\x1b[201~\x11b\x1b[201~", "a\x1b[201~\x11b"),
    "an input method": ("\x1b[32;;12354:12426:12364:12392:12358u", "ありがとう"),
    "Alt and a digit": ("a\x1b7b", "ab"),
    "an unknown sequence": ("a\x1b[?62;22c\x1b[1;2;3;4;5;6;7;8;9;10;11;12;13;14;15zb", "ab"),
    "no character": ("a\x1b[9999999u\x1b[97;;55296ub", "ab"),
}
CHORDS = {"\x1b[32;5u": "ctrl+@", "\x1b[1099;5u": "ctrl+s", "\x1b[963::115;5u": "ctrl+s"}


def text_of(found):
    parts = [each.text if isinstance(each, events.Paste) else each.character for each in found]
    return "".join(filter(None, parts)).replace("\r", "\n")


@pytest.mark.parametrize("fault", FAULTS)
def test_textual_still_needs_mending(fault):
    """When this fails, take that part out of tui/terminal.py."""
    sent, text = FAULTS[fault]
    try:
        found = list(XTermParser().feed(sent))
    except ValueError:
        return
    assert text_of(found) != text or len(found) > 1 + 4 * ("200~" not in sent)


@pytest.mark.parametrize(("sent", "key"), CHORDS.items())
def test_chords(sent, key):
    assert [each.key for each in InputParser().feed(sent.encode())] == [key]
    with suppress(ValueError):
        assert [each.key for each in XTermParser().feed(sent)][:1] != [key]


@pytest.mark.parametrize(
    "sent",
    [
        *(f"\x1b[{rest}" for rest in ("A", "1;6D", "15~", "Z", "13u", "9;2u", "27u", "127u")),
        *(f"\x1b[{rest}" for rest in ("115;5u", "97;2;65u", "32;;32u", "57441;2u")),
        *("\x1bOP", "\x1bb", "\x1b\x7f", "é\t\r\x7f\x13"),
    ],
)
def test_all_else_is_read_as_textual_reads_it(sent):
    ours, theirs = InputParser().feed(sent.encode()), XTermParser().feed(sent)
    assert [(each.key, each.character) for each in ours] == [
        (each.key, each.character) for each in theirs
    ]


@pytest.mark.parametrize("fault", [f for f in FAULTS if "an end" not in f])
def test_input_may_be_cut_anywhere(fault):
    sent, text = FAULTS[fault]
    parser = InputParser()
    assert text_of([each for byte in sent.encode() for each in parser.feed(bytes([byte]))]) == text


def test_no_bytes_break_the_parser():
    chooser, parser = random.Random(0), InputParser()
    parts = [
        b"\x1b",
        b"\x1b[",
        b"<",
        b"M",
        b"u",
        b"t",
        b"~",
        b";",
        b":",
        b"48",
        b"0",
        b"200",
        b"\xff",
        b"\xe3",
        b"a",
    ]
    for _ in range(3000):
        list(parser.feed(b"".join(chooser.choices(parts, k=9))))
        list(parser.flush())
    assert text_of(parser.feed(b"ok")) == "ok"


def saved(editor, key="\x13"):
    editor.send(key)
    editor.wait_until(Path("a.txt").exists)
    return Path("a.txt").read_text()


@pytest.mark.parametrize("fault", FAULTS)
def test_through_a_terminal(home, fault):
    sent, text = FAULTS[fault]
    lead = "Some text to begin with, so that what follows is not taken for binary data. "
    with terminal("a.txt") as editor:
        editor.send(lead + sent)
        assert saved(editor) == lead + text


def test_a_stray_byte_and_the_kitty_chords_through_a_terminal(home):
    (home / "settings.json").write_text('{"accept_key": "ctrl+@"}')
    with terminal("a.txt") as editor:
        editor.send(b"Thank \xffyou \xc3very mu\x1b[32;5u")
        assert saved(editor, "\x1b[1099;5u") == "Thank you very much "


def test_a_paste_into_a_question_answers_nothing():
    with terminal() as editor:
        editor.press_for("text\x11", "unsaved changes")
        editor.press_for("\x1b[200~d\r\x1b[201~c\r\x13", "Save as")
        assert saved(editor, "\x1b[200~a.txt\r\x1b[201~\r") == "text"


def test_alt_and_a_digit_is_a_chord():
    assert [(each.key, each.character) for each in InputParser().feed(b"\x1b2")] == [
        ("alt+2", None)
    ]


def test_the_menu_opens_however_the_terminal_joins_its_keys():
    with terminal("a.txt") as editor:
        editor.press_for("one two three\x1b\x1bb", "back to writing")
        editor.press_for(" \x1b\x1bw", "delete word again")
        assert saved(editor, "\x1b\x1bs") == "one three"
