"""Talk mode and reading aloud, through the real app and a real speech program."""

import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from ngram_tui.editing.commands import COMMANDS
from ngram_tui.editing.talk.board import Board, built_in
from ngram_tui.predictor.backup.backup import back_up, restore
from ngram_tui.predictor.personal import learning
from ngram_tui.storage.files import locations, phrases
from ngram_tui.storage.files.settings import Settings
from ngram_tui.tui.talk.large_letters import large
from tests.driver import editing, until
from tests.helpers import learned, words
from tests.terminal import terminal

MENU = "<escape><escape>"
WRITE_DOWN = "import sys; open('said.txt', 'ab').write(sys.stdin.buffer.read())"


@pytest.fixture(autouse=True)
def voice(home):
    Settings.store(speech_command=[sys.executable, "-S", "-c", WRITE_DOWN])
    Path("said.txt").touch()


@asynccontextmanager
async def talking(**options):
    async with editing(size=(80, 24), **options) as user:
        await user.send(f"{MENU}y")
        user.talk = user.app.screen.session
        yield user


def said(user):
    user.session.speaker.wait()
    user.settle()
    return Path("said.txt").read_text("utf-8").splitlines()


async def test_enter_speaks_a_line_moves_it_up_and_learns_it_for_the_next_day():
    async with talking() as user:
        await user.send("the wheelchair is late and so am i<enter><enter>")
        assert said(user) == ["The wheelchair is late and so am I"]
        assert " You  The wheelchair is late and so am I" in user.picture()
        assert user.talk.line == "" and user.text == ""
        await user.send("<up>")
        assert len(said(user)) == 2 and learned()["wheelchair"] == 1
    assert not list(locations.recovery_folder().glob("*"))
    async with talking() as user:
        await user.send("whe")
        slot = [each.word for each in user.talk.offer.slots].index(said(user)[0])
        await user.send(f"{slot + 1}<enter>")
        assert said(user) == ["The wheelchair is late and so am I"] * 3
    learning.erase([str(locations.talk_folder())])
    assert not learned()


async def test_the_toilet_is_asked_for_in_three_presses_and_any_phrase_in_four():
    async with talking() as user:
        assert "I need the toilet." in user.picture() and "language model wrote" in user.picture()
        await user.type("<down>2<enter>", "<down>q3<enter>")
        await user.click_on("I am in pain.")
        assert user.talk.line == "I am in pain."
        assert said(user) == ["I need the toilet.", "Thank you."]


async def test_their_words_are_context_but_are_neither_spoken_nor_learned():
    async with talking() as user:
        await user.send("<left>shall we ring Zorblat?<enter>")
        assert "Them  Shall we ring Zorblat?" in user.picture()
        assert "Yes" in {each.word.rstrip(",") for each in user.talk.offer.slots}
        await user.send("<up>ask Zor")
        assert "Zorblat" in words(user.talk.offer.slots)
        assert said(user) == [] and not learned()


async def test_nothing_typed_in_private_mode_or_pasted_is_learned():
    async with talking(private=True) as user:
        await user.send("one secret<enter>another secret<f7> still<enter>")
        await user.paste("pasted\nsecret")
        await user.send("<enter>")
        assert len(said(user)) == 3 and not locations.personal_model().exists()
        await user.send("public words<enter>")
        assert said(user) and set(learned()) == {"public", "words"}


@pytest.mark.parametrize(
    "keys",
    [
        "<backspace>" * 9,
        f"{MENU}wwww",
        f"{MENU}uuuu",
        f"{MENU}ax",
        f"{MENU}eex",
        "<ctrl+home><ctrl+k>",
    ],
)
async def test_the_history_cannot_be_changed(keys):
    async with talking() as user:
        await user.type("hello there<enter>", "go on", keys, "<escape>")
        assert user.talk.buffer.lines == ["Hello there", ""]


async def test_a_doubtful_word_that_was_said_draws_no_cursor_into_the_history():
    async with talking() as user:
        await user.type("the windw is open<enter>", f"{MENU}d<escape>", f"{MENU}j<escape>", "x")
        assert user.talk.buffer.lines == ["The windw is open", "X"]


async def test_one_press_stops_the_voice_and_no_key_waits_for_it():
    Settings.store(speech_command=[sys.executable, "-c", "import time; time.sleep(600)"])
    async with talking() as user:
        await user.send("hello<enter>next")
        assert "speaking" in user.picture() and user.talk.line == "Next"
        await user.send("<up>")
        await until(lambda: "speaking" not in user.picture())
        assert not user.notices


async def test_without_a_voice_there_is_one_message_and_the_large_text():
    Settings.store(speech_command=["no-such-voice"])
    async with talking() as user:
        await user.send("[b] one<enter>hi<enter>")
        await until(lambda: "no sound" in user.picture() and user.notices)
        assert said(user) == [] and len(user.notices) == 1
        await user.send("<right>")
        assert "████" in user.picture()
        await user.send("x")
        assert user.talk.line == "" and "[b] one" in user.picture().lower()


async def test_the_set_up_leads_to_it():
    async with editing(size=(80, 24)) as user:
        await user.type(f"{MENU}i", "y<enter>")
        await until(lambda: "I need the toilet." in user.picture())


def test_the_command_starts_in_it_and_quits_without_a_chord():
    with terminal("--talk", ready="I need the toilet.") as talk:
        talk.send("\x1b[B2\r")
        talk.wait_until(lambda: Path("said.txt").read_text() == "I need the toilet.\n")
        talk.press_for("\x1b\x1b", "read aloud")
        talk.send("q")
        assert talk.wait_for_exit() == 0


def test_large_letters():
    assert large("Hí!", 12, 3) == ["█  █ ▀█▀ █", "█▀▀█  █  ▀", "▀  ▀ ▀▀▀ ▀"]
    assert large("привет", 80, 24) == []
    for text in (text for held in built_in().values() for text in held):
        assert 0 < len(large(text, 80, 22)) <= 22


async def test_the_writer_edits_the_phrases_in_the_editor():
    async with talking() as user:
        await user.app.screen.run_command("edit_phrases")
        await user.send("<enter># Garden<enter>Water the roses.<ctrl+s>")
        await user.type(f"{MENU}y", "<down>g1<enter>")
        assert said(user) == ["Water the roses."]


def test_a_long_group_goes_on_under_another_letter():
    lines = ["Loose.", "# Pets", *(f"Pet {number}" for number in range(11))]
    locations.phrases_file().write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    board = Board()
    assert [group[:2] for group in board.groups] == [
        ("Phrases", "p"),
        ("Pets", "e"),
        ("Pets 2", "t"),
    ]
    assert [board.press(key) for key in "t23"] == ["", "Pet 10", ""]


def test_phrases_in_another_encoding_get_advice_that_can_be_followed(caplog):
    locations.phrases_file().write_bytes("Un café.".encode("cp1252"))
    assert Board().is_built_in and "Save it as UTF-8" in caplog.text


def test_a_speech_command_may_be_one_string():
    Settings.store(speech_command="say -v 'Good News'")
    assert Settings.load().speech_command == ["say", "-v", "Good News"]


def test_a_backup_carries_the_phrases():
    phrases.store({"Pets": ["Feed the cat."], "Tea": ["Milk, please."]})
    back_up(Path("backup"))
    phrases.store({"Tea": ["No sugar."]})
    for _ in range(2):
        restore(Path("backup"))
        assert phrases.load() == {"Tea": ["No sugar.", "Milk, please."], "Pets": ["Feed the cat."]}


async def test_the_editor_reads_the_sentence_or_the_selection_aloud():
    async with editing() as user:
        for keys in "One. Ask Dr. Day now. ", "<home>", "<shift+right>" * 2:
            await user.send(f"{keys}{MENU}l")
            said(user)
        assert said(user) == ["Ask Dr. Day now.", "One.", "On"]


async def test_the_menu_lists_only_what_works_here():
    async with talking() as user:
        await user.send(MENU)
        listed = {
            each.name
            for each in COMMANDS
            if f" {each.menu[:2]} {each.menu[2:]}" in user.picture() and each.menu
        }
        assert {"quit", "talk", "undo"} <= listed
        assert not listed & {"save", "open", "find", "setup"}
