"""Real programs speak here, into a sound card that is a file."""

import os
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from ngram_tui import notices
from ngram_tui.editing.speech import piper, programs
from ngram_tui.editing.speech.speaker import Speaker
from ngram_tui.storage.files import locations
from ngram_tui.text.language import ENGLISH, language_of
from tests.helpers import run
from tests.sound import loud_seconds, needs, sound_card

WRITE_DOWN = "import sys; open('said.txt', 'ab').write(sys.stdin.buffer.read())"
needs_piper = pytest.mark.skipif(
    "NGRAM_TEST_SOUND" not in os.environ,
    reason="downloads the Piper voice; set NGRAM_TEST_SOUND, with the voice extra installed",
)


@pytest.fixture
def told():
    messages = []
    with notices.heard_by(lambda message, _: messages.append(message)):
        yield messages


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    def plug(is_present=True):
        path, environment = sound_card(tmp_path, is_present)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return path

    return plug


def speak(*lines, command=(), language=ENGLISH):
    with closing(Speaker(command)) as speaker:
        for line in lines:
            speaker.say(line, language)
        speaker.wait()


def test_the_writers_program_gets_each_line_in_order_and_no_shell_sees_it(told):
    lines = ["--help; $(touch made) `touch made`", "Grüß dich."]
    speak(*lines, command=[sys.executable, "-c", WRITE_DOWN])
    assert Path("said.txt").read_text("utf-8").splitlines() == lines
    assert not Path("made").exists() and not told


def test_stopping_ends_the_voice_and_drops_the_lines_that_wait(told):
    slow = f"{WRITE_DOWN}; import time; time.sleep(600)"
    with closing(Speaker([sys.executable, "-c", slow])) as speaker:
        speaker.say("one", ENGLISH)
        speaker.say("two", ENGLISH)
        while not (Path("said.txt").exists() and Path("said.txt").read_text()):
            time.sleep(0.01)
        assert speaker.is_speaking
        speaker.stop()
        speaker.wait()
        assert not speaker.is_speaking
    assert Path("said.txt").read_text() == "one\n" and not told


@pytest.mark.parametrize(
    ("command", "cause"),
    [(["no-such-voice"], "cannot be run"), ([sys.executable, "-c", "exit('hoarse')"], "hoarse")],
)
def test_a_failing_program_is_reported_once(told, command, cause):
    speak("one", "two", command=command)
    [message] = told
    assert cause in message and "speech_command" in message


def test_with_no_voice_one_message_says_what_to_install(told, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "linux")
    speak("one", "two")
    [message] = told
    assert "espeak-ng" in message and "voice install" in message


def test_no_voice_takes_text_for_a_command():
    assert programs.as_plain_text("!-! a\n[[[h@]]\x01b") == "! -! a [ [ [h@]] b"


def test_a_mac_is_asked_for_a_voice_of_the_language(monkeypatch, tmp_path):
    listing = "Anna (Premium)      de_DE    # Hallo!\\nAmélie              fr_CA    # Bonjour!"
    (tmp_path / "say").write_text(f"#!/bin/sh\nprintf '{listing}'\n", "utf-8")
    (tmp_path / "say").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "darwin")
    assert programs.system_voice("de").command == ["say", "-v", "Anna (Premium)"]
    assert programs.system_voice("en").command == ["say"]


@needs("espeak-ng")
def test_espeak_makes_sound_in_the_documents_language(told, plug_in):
    heard = plug_in()
    speak("I need the toilet.")
    english = heard.read_bytes()
    assert loud_seconds(heard) > 0.4
    heard.unlink()
    speak("I need the toilet.", language=language_of("de"))
    assert loud_seconds(heard) > 0.4 and heard.read_bytes() != english
    heard.write_bytes(b"")
    speak(" ")
    assert loud_seconds(heard) == 0 and not told


@needs("espeak-ng")
def test_with_no_sound_device_one_message_says_so(told, plug_in):
    plug_in(is_present=False)
    speak("one", "two")
    [message] = told
    assert "sound device" in message


@needs("espeak-ng", "aplay")
def test_the_systems_voice_takes_over_from_a_damaged_one(told, plug_in):
    pytest.importorskip("piper", reason="needs the voice extra")
    locations.voice().parent.mkdir()
    locations.voice().write_text("damaged")
    heard = plug_in()
    speak("I need the toilet.")
    assert loud_seconds(heard) > 0.4
    assert len(told) == 1 and "voice install" in told[0]


@needs_piper
def test_piper_is_installed_makes_sound_and_leaves_none_behind(told, plug_in, monkeypatch):
    assert "is installed" in run("ngram-model", "voice", "install")
    assert piper.can_speak("en") and not piper.can_speak("de")
    (scratch := Path("runtime").absolute()).mkdir()
    heard = plug_in()
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(scratch))
    monkeypatch.setattr(programs, "system_voice", None)  # so that nothing else can make the sound
    with closing(Speaker()) as speaker:
        speaker.say("Excuse me. ... I need the toilet.", ENGLISH)
        speaker.wait()
        assert list(scratch.glob("*/*")) == []
    assert loud_seconds(heard) > 0.4 and not told
    assert "Removed" in run("ngram-model", "voice", "remove")
    assert "No voice" in run("ngram-model", "voice")
