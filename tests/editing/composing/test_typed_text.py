"""What is typed stays, but for the documented capitals and spaces."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ngram_tui.editing.buffer import Buffer, Span
from ngram_tui.editing.keys import press
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import TextFile
from tests.driver import headless

NAMED = {"\t": "tab", "\n": "enter", "\b": "backspace", "\x1b": "escape"}


def send(session, keys):
    for key in keys:
        assert press(session, NAMED.get(key, key), None if key in "\b\x1b" else key)
    return session.buffer.raw


def typed(keys, fewest_keys):
    Settings.store(fewest_keys=fewest_keys)
    with headless() as session:
        return send(session, keys)


@pytest.mark.parametrize(
    "number",
    [
        *("+44 20 7946 0958", "+1 555 123 4567", "0171 2019 4455", "06 12 34 56 78"),
        *("(555) 123-4567", "+1 (555) 123 4567", "+49 (0)30 1234 56", "030 / 123 45 67"),
        *("020 - 123 4567", "\x1b1 800 555 1234", "\x1b2019 4455", "\x1b555.123.4567", "-5", "₹5"),
    ],
)
def test_a_number_types_itself(number):
    assert typed(f"Call {number}", fewest_keys=True) == "Call " + number.lstrip("\x1b")


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("It wa\t-5", "It was -5"),
        ("It wa\t.5", "It was .5"),
        ("It wa\t-.5", "It was -.5"),
        ("It wa\t-- so", "It was -- so"),
        ("It wa\t/ is", "It was / is"),
        ("It wa\t. 5", "It was. 5"),
        ("It wa\t-\n5", "It was-\n5"),
        ("my moth\t@bob", "my mother @bob"),
        ("my moth\t@bob. So", "my mother @bob. So"),
        ("my moth\t@example.org", "my mother@example.org"),
        ("`thank you very mu\t_x", "`thank you very much_x"),
        ("`thank you very mu\t(x)", "`thank you very much(x)"),
        ("`a` impor\t_x_", "`a` important _x_"),
        ("well.s", "well.s"),
    ],
)
def test_the_space_of_an_accepted_word(keys, text):
    assert typed(keys, fewest_keys=False) == text


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("it went well.s", "It went well. S"),
        ("well,so (yes)and;no", "Well, so (yes) and; no"),
        ("well. so", "Well. So"),
        ("well.s\bo", "Well.so"),
        ("well.\x1bso", "Well.so"),
        ("well.come in", "Well. Come in"),
        ("see example.com, notes.txt or x", "See example.com, notes.txt or x"),
        ("see example.co.uk", "See example.co.uk"),
        ("to jo.smith@example.org", "To jo.smith@example.org"),
        ("see `os.path`", "See `os.path`"),
        ("thank you very \t-5\b", "Thank you very much -5"),
    ],
)
def test_a_letter_after_punctuation_under_fewest_keys(keys, text):
    assert typed(keys, fewest_keys=True) == text


@pytest.mark.parametrize("fewest_keys", [False, True])
def test_keys_that_accept_nothing_give_what_was_typed(fewest_keys):
    Settings.store(fewest_keys=fewest_keys)
    pieces = ["well", "i", "so", "com", "É", "0", "42", *"     ..,,!?:'\"()-/@_`*+\n"]
    chooser = random.Random(1)
    with headless() as session:
        for _ in range(60):
            session.open(TextFile(), "")
            keys, expected = "".join(chooser.choices(pieces, k=14)), ""
            for key in keys:
                if key.isdigit() and session.digits_choose:
                    send(session, "\x1b")
                shows_space = re.match(" [^→]", session.offer.ghost) is not None
                brings_space = fewest_keys and key.isalnum() and shows_space
                text = send(session, key)
                assert text[-2:-1] == " " or not brings_space, keys
                expected += " ?" * brings_space + re.escape(key)
            assert re.fullmatch(expected, text, re.IGNORECASE if fewest_keys else 0), keys
            assert all(text.count(key) >= keys.count(key) for key in keys if key.isupper())


@given(st.text("ab\r\n", max_size=12), st.data())
def test_every_line_survives_a_save(raw, data):
    buffer = Buffer(raw)
    assert buffer.raw == raw
    places = [(at, column) for at, line in enumerate(buffer.lines) for column in (0, len(line))]
    start, end = sorted(data.draw(st.sampled_from(places)) for _ in range(2))
    buffer.replace(start, end, data.draw(st.sampled_from(["", "\n"])))
    assert Span.of(buffer.raw).text.split("\n") == buffer.lines


def test_cut_and_paste_keeps_each_line_end():
    with headless() as session:
        session.open(TextFile(), raw := "a\r\nb\rc\nd\n")
        session.edit(Buffer.select_all)
        text = session.draft.copy()
        session.delete(*session.buffer.selection)
        session.paste(text.replace("\n", "\r"))  # as a terminal sends it
        assert session.buffer.raw == raw
        session.paste("e\r\n")
        assert session.buffer.raw == raw + "e\n"
