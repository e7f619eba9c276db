"""The programs that make sound, and how each is called. Text goes to their standard input."""

import re
import shutil
import subprocess
import sys
from functools import cache
from typing import NamedTuple

from ngram_tui.errors import SpeechError

_PLAYERS = ("afplay", "paplay", "pw-play", "aplay")
_MAC_VOICE = re.compile(r"^(.+?)\s+([a-z]{2,3})_\w+\s+#", re.MULTILINE)
_ESPEAK_CODES = {"zh": "cmn"}
_LISTING_SECONDS = 10


class Program(NamedTuple):
    command: list[str]
    stop_command: tuple[str, ...] = ()  # for a program whose sound would go on after it is ended
    failure_sign: bytes | None = None  # for one that prints its failure, but exits with 0


def system_voice(language: str) -> Program:
    """`espeak-ng` comes before `spd-say`, since it tells when there is no sound device."""
    if sys.platform == "darwin":
        voice = _mac_voices().get(language) if language != "en" else None
        return Program(["say", *(["-v", voice] if voice else [])])
    if shutil.which("espeak-ng"):
        voice = _ESPEAK_CODES.get(language, language)
        # It reads standard input by default. With --stdin, 1.51 speaks stray bytes after the text.
        return Program(["espeak-ng", "-b", "1", "-v", voice], failure_sign=b"error:")
    if shutil.which("spd-say"):
        command = ["spd-say", "--pipe-mode", "--wait", "--language", language]
        return Program(command, ("spd-say", "--stop"))
    raise SpeechError(
        "There is no voice. Install the program espeak-ng, or run `ngram-model voice install`."
    )


@cache
def _mac_voices() -> dict[str, str]:
    """The first voice that macOS lists for each language."""
    listed = subprocess.run(
        ["say", "-v", "?"], capture_output=True, text=True, timeout=_LISTING_SECONDS
    )
    return {code: name for name, code in reversed(_MAC_VOICE.findall(listed.stdout))}


def players() -> list[str]:
    """The programs here that can play a WAV file. One may be installed without its sound server."""
    return [name for name in _PLAYERS if shutil.which(name)]


def as_plain_text(text: str) -> str:
    """One line in which no voice sees a command.

    `say`, `espeak-ng` and Piper give a meaning to "[[", and `spd-say` to "!-!".
    """
    printable = "".join(each if each.isprintable() else " " for each in text)
    return re.sub(r"\[(?=\[)|!(?=-!)", r"\g<0> ", " ".join(printable.split()))
