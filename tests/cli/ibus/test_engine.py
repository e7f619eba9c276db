"""The engine with no bus, typing into simulated programs that behave as real ones were seen to."""

import random
import re
import time

import pytest

from ngram_tui.cli.ibus import engine as engine_module
from ngram_tui.cli.ibus.client import Client
from ngram_tui.cli.ibus.engine import Choices, Engine, View
from ngram_tui.cli.ibus.keyboard import Key
from ngram_tui.editing import keys
from ngram_tui.editing.session import Session
from ngram_tui.predictor.personal.learning import learn_whole
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.settings import Settings
from tests.helpers import learned, run

WITH_TEXT, WITHOUT_TEXT = 41, 9  # capabilities
GTK, QT = Client("gtk3-im:gedit", WITH_TEXT), Client("QIBusInputContext", WITH_TEXT)
CHROMIUM, XTERM = Client("gtk3-im:chromium", WITHOUT_TEXT), Client("xim", WITHOUT_TEXT)
WEBKIT, WRITER = Client("gtk3-im:geary", WITH_TEXT, hints=1), Client("gtk3-im:soffice", WITH_TEXT)
NAMES = {"\t": "tab", "\n": "enter", "\b": "backspace", "\x1b": "escape", " ": "space"}


def key_for(character):
    return Key(NAMES.get(character, character), character if character >= " " else "")


class Program:
    def __init__(self, engine, client, before="", after="", shows=str):
        """`shows` gives what the program reports of the text before the cursor, if anything."""
        self.engine, self.before, self.after, self.views = engine, before, after, []
        self._shows = shows if client.may_report_text else None
        engine.serve(client)

    def type(self, text):
        for character in text:
            self.press(key_for(character), character)
        return self

    def press(self, key, character=""):
        passes = self.engine.press(key)
        had_edit = self.engine.has_edit
        if not self._take_edit() and (passes or had_edit):
            self.before = self.before[:-1] if character == "\b" else self.before + character
        self.report()
        self.catch_up()

    def catch_up(self):
        self._take_edit()
        self.report()

    def report(self):
        if self._shows:
            shown = self._shows(self.before)
            self.engine.hear(shown + self.after, len(shown), len(shown))
        self.engine.make_offer()
        self.views.append(self.engine.view)

    def _take_edit(self):
        if edit := self.engine.take_edit():
            cursor = len(edit.text) - edit.steps_back
            self.before = self.before[: len(self.before) - edit.before] + edit.text[:cursor]
            self.after = edit.text[cursor:] + self.after[edit.after :]
        return edit


@pytest.fixture
def start(open_predictor):
    engines = []

    def start_engine(**choices):
        engines.append(Engine(open_predictor(), Choices(**choices)))
        return engines[-1]

    yield start_engine
    for engine in engines:
        engine.close()


@pytest.mark.parametrize("fewest_keys", [False, True])
def test_keys_leave_the_same_text_as_in_the_editor(start, fewest_keys):
    engine, chooser = start(fewest_keys=fewest_keys), random.Random(1)
    pieces = ["th", "i", "we", "so", "becuase", " ", " ", "\t", "\t", ".", ",", "-", "'", "2", "\b"]
    for _ in range(15):
        session = Session(engine.predictor, Settings(fewest_keys=fewest_keys), is_private=True)
        program = Program(engine, GTK)
        for character in "we" + "".join(chooser.choices(pieces, k=20)):
            is_idle = character == "\t" and session.offer.marked is None
            if not (is_idle or (character == "\b" and len(program.before) < 3)):
                keys.press(session, *key_for(character)[:2])
                assert program.type(character).before == session.buffer.raw
        session.close()


@pytest.mark.parametrize("client", [QT, CHROMIUM, WEBKIT, WRITER])
def test_a_ghost_stays_out_of_the_line_where_it_could_become_text(start, client):
    program = Program(start(), client).type("Thank you very mu")
    assert program.views[-1] == View(note="Tab: much")
    assert not any(view.ghost for view in program.views)
    assert program.type("\tfo\t.").before == "Thank you very much for."


@pytest.mark.parametrize("client", [CHROMIUM, WEBKIT])
def test_nothing_is_replaced_where_a_deletion_would_fail(start, client):
    program = Program(start(fewest_keys=True), client).type("so becuase\t")
    assert program.before == "so becuase\t"
    assert program.type("\nThank you very mu\t\b").before.endswith("very muc")
    assert program.type("\t-5").before.endswith("very much-5")


def test_libreoffice_is_never_asked_to_delete_a_space(start):
    program = Program(
        start(), WRITER, shows=lambda text: re.split(r"\. +(?=\S)", text)[-1].rstrip()
    )
    assert program.type("Thank you very mu\t. So becuase\t,").before == (
        "Thank you very much. So because,"
    )


def test_the_text_round_the_cursor_is_read(start):
    program = Program(start(), GTK, "Ask Quillhorn now.\nThen Quil", " again").type("l")
    assert program.views[-1].ghost == "horn"
    program.type("\t")
    assert (program.before, program.after) == ("Ask Quillhorn now.\nThen Quillhorn ", "again")


def test_reports_that_lag_behind_a_burst_of_keys_are_not_taken_for_the_last(start):
    engine = start()
    engine.serve(GTK)
    assert all(engine.press(key_for(letter)) for letter in "peopl")
    engine.press(key_for("e"))
    for end in range(1, 7):
        assert engine.view == View()
        engine.hear(f"Some {'people'[:end]}", 5 + end, 5 + end)
    engine.press(key_for(" "))
    assert engine.view is None  # the key has gone to the program before any prediction
    engine.make_offer()
    assert engine.view.ghost


def read(program):
    """Wait for proofreading, as the service does."""
    engine = program.engine
    while engine._field.session.offers.spelling.reader.is_busy:
        time.sleep(0.002)
        engine.take_late_evidence()
        engine.make_offer()
    program.catch_up()
    return program


def test_a_sentence_is_mended_by_tab_or_by_itself(start):
    rough, mended = "cn yu plese opn the windw?", "Can you please open the window?"
    program = read(Program(start(), GTK, "Hello. ").type(rough))
    assert program.views[-1] == View(note=f"Tab: {mended}")
    assert program.type("\t").before.strip() == f"Hello. {mended}"

    program = read(Program(start(mend=True), QT).type(rough))
    assert program.before == mended
    assert program.type("\b").before == rough

    assert read(Program(start(mend=True), WRITER).type(rough)).before == rough


def test_a_learned_sentence_and_an_emoji_can_be_taken(start):
    sentence = "The wheelchair has not yet arrived."
    learn_whole({"-": [sentence] * 3})
    program = Program(start(candidates=True), GTK).type("The whee")
    [label] = [label for label, text in program.views[-1].candidates if text == sentence]
    program.press(Key(label.lower()))
    assert program.before.strip() == sentence
    assert Program(program.engine, GTK).type("Yes :thumbs_up\t").before.strip() == "Yes 👍"


def test_a_field_knows_nothing_of_the_last_one_or_of_text_before_a_click(start, monkeypatch):
    monkeypatch.setattr(engine_module, "OWN_RESET_SECONDS", -1)
    engine = start()
    for leave in (engine.reset, lambda: engine.serve(CHROMIUM), lambda: engine.press(Key("up"))):
        program = Program(engine, CHROMIUM).type("Ask Quillhorn. Ask Quillh")
        assert program.views[-1].note == "Tab: Quillhorn"
        leave()
        assert engine.view == View()
        assert "Quillhorn" not in program.type("Ask Quillh").views[-1].note


def test_a_ghost_goes_when_the_program_changes_its_text(start):
    program = Program(start(), GTK).type("Thank you very mu")
    program.before = "Something else"
    program.report()
    assert program.type("\t").before == "Something else\t"


def bullets(text):
    return "●" * len(text)


SECRET_FIELDS = {
    "password": (Client(GTK.name, WITH_TEXT, purpose=8), str),
    "PIN": (Client(GTK.name, WITH_TEXT, purpose=9), str),
    "private": (Client(GTK.name, WITH_TEXT, hints=1 << 11), str),
    "a purpose of the future": (Client(GTK.name, WITH_TEXT, purpose=99), str),
    "a hidden entry of GTK 3": (Client("fake", WITH_TEXT), str),
    "the same under an old IBus": (Client("", 8), str),
}
UNDECLARED_FIELDS = {
    "a hidden entry of GTK 4": (Client("gtk4-im:app", WITH_TEXT), bullets),
    "a terminal": (Client(GTK.name, WITH_TEXT, purpose=10), str),
    "a terminal that does not say so": (XTERM, str),
    "a prompt that shows nothing": (QT, lambda _: "Password: "),
    "an editor with a shell in it": (Client("gtk3-im:emacs", WITHOUT_TEXT), str),
}


@pytest.mark.parametrize(
    ("name", "terminals"),
    [(name, True) for name in SECRET_FIELDS]
    + [(name, False) for name in SECRET_FIELDS | UNDECLARED_FIELDS],
)
def test_a_password_is_not_shown_changed_or_kept(start, name, terminals):
    client, shows = (SECRET_FIELDS | UNDECLARED_FIELDS)[name]
    engine = start(learn=True, fewest_keys=True, terminals=terminals)
    secret = "correct horse batt1\t.staple\n"
    program = Program(engine, client, shows=shows).type(secret)
    engine.close()
    assert (program.before, set(program.views), learned()) == (secret, {View()}, {})


@pytest.mark.parametrize("choices", [{"terminals": True}, {"programs": ("xim",)}])
def test_a_terminal_gets_suggestions_if_asked_but_is_never_learned(start, choices):
    engine = start(learn=True, **choices)
    program = Program(engine, XTERM).type("Thank you very mu\t\n")
    engine.close()
    assert (program.before, learned()) == ("Thank you very much\n", {})


def test_only_the_writers_own_lines_are_learned_and_they_can_be_erased(start):
    engine = start(learn=True)
    Program(engine, GTK).type("We oil the woodjit daly\b\bily\nhunter two\n")
    Program(engine, GTK, "A stranger wrote all of this zorblat").type(" ok")
    engine.close()
    assert set(learned()) == {"we", "oil", "the", "woodjit", "daily"}
    run("ngram-model", "erase", locations.input_method_source())
    assert not learned()


@pytest.mark.parametrize(
    ("keys", "left", "kept"),
    [
        (["ctrl+a", "backspace"], "", ""),
        (["ctrl+a", "x"], "x", ""),
        (["ctrl+backspace"], "We oil the woodjit ", "we oil the woodjit"),
        (["up"], "Another paragraph", "we oil the woodjit badly"),
    ],
)
def test_what_the_writer_has_deleted_is_not_learned(start, keys, left, kept):
    engine = start(learn=True)
    program = Program(engine, GTK).type("We oil the woodjit badly")
    for name in keys:
        program.report()
        engine.press(Key(name, name if len(name) == 1 else ""))
    program.before = left
    program.report()
    engine.close()
    assert set(learned()) == set(kept.split())


def test_candidates_are_taken_by_their_keys_only_while_they_are_listed(start):
    assert not Program(start(), GTK).type("See you so").engine.view.candidates
    program = Program(start(candidates=True), GTK).type("See you so")
    label, word = program.views[-1].candidates[1]
    program.press(Key(label.lower()))
    assert (label, program.before) == ("Alt+2", f"See you {word} ")
    assert [program.engine.press(Key(name)) for name in ("escape", "alt+2", "escape")] == [
        False,
        True,
        True,
    ]
