"""Mends how Textual 8 reads a POSIX terminal.

tests/tui/test_terminal_input.py shows each fault in Textual's parser, and fails once it is gone.
"""

import codecs
import os
import re
import select
import signal
import time
from collections.abc import Iterator
from contextlib import suppress

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

_ESC, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(r"\x1b(?:\[\[[A-E]|\[M...|\[[0-?]*[ -/]*[@-~]|O[@-~]|[^\[O\x1b])", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[M.{0,2}|\[[0-?]*[ -/]*|O)?\Z", re.DOTALL)
_KITTY = re.compile(
    r"\x1b\[(\d{1,7})(?::(\d{0,7})(?::(\d{0,7}))?)?(?:;(\d{0,3})[\d:]*(?:;([\d:]*))?)?u"
)
_SEQUENCE_PATIENCE, _PASTE_PATIENCE = 1, 5  # seconds, for the rest to come down a slow line
_SHIFT, _CHORDS = 1, 0b111110
_REPORT_BASE_KEYS = "\x1b[=4;2u"
# For terminals that do not say which key of the US layout was pressed.
_LATIN = dict(
    zip(map(ord, "йцукенгшщзфывапролдячсмить"), b"qwertyuiopasdfghjklzxcvbnm", strict=True)
)


class InputParser:
    """Takes pastes out of the stream, and hands Textual's parser one whole sequence at a time."""

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._textual = XTermParser()
        self._pending = ""
        self._is_second_escape = False  # whether the next Esc came straight after another
        self._paste: list[str] | None = None

    @property
    def patience(self) -> float | None:
        """How long a silence means that nothing more belongs to what has come."""
        if self._paste is not None:
            return _PASTE_PATIENCE
        if len(self._pending) > 2:
            return _SEQUENCE_PATIENCE
        return constants.ESCAPE_DELAY if self._pending else None

    def flush(self) -> Iterator[Message]:
        pending, self._pending, self._is_second_escape = self._pending, "", False
        if self._paste is not None:
            yield self._pasted(pending)
        elif pending == _ESC:
            yield events.Key("escape", _ESC)

    def _pasted(self, rest: str) -> events.Paste:
        text, self._paste = "".join([*(self._paste or ()), rest]), None
        return events.Paste(text.replace("\0", ""))

    def feed(self, data: bytes) -> Iterator[Message]:
        text, at = self._pending + self._decode(data), 0
        while at < len(text):
            if self._paste is not None:
                # A paste ends at the last end mark before the next. Earlier ones are its text.
                following = text.find(_PASTE_START, max(text.find(_PASTE_END, at), at))
                end = text.rfind(_PASTE_END, at, following if following > 0 else None)
                if end < 0:
                    self._paste.append(text[at : (at := max(len(text) - len(_PASTE_END), at))])
                    break
                yield self._pasted(text[at:end])
                at = end + len(_PASTE_END)
            elif text[at] != _ESC:
                yield from self._typed(text[at])
                at += 1
            elif _UNFINISHED.match(text, at):
                break
            elif (found := _SEQUENCE.match(text, at)) and not (
                self._is_second_escape and len(found[0]) == 2  # Esc, Esc and a key of the menu
            ):
                self._is_second_escape = False
                yield from self._sequence(found[0])
                at = found.end()
            else:
                yield events.Key("escape", _ESC)
                at += 1
                self._is_second_escape = text.startswith(_ESC, at)
        self._pending = text[at:]

    def _typed(self, character: str) -> list[Message]:
        return [] if character == "\ufffd" else self._parsed(character)

    def _sequence(self, sequence: str) -> list[Message]:
        if sequence == _PASTE_START:
            self._paste = []
            return []
        if kitty := _KITTY.fullmatch(sequence):
            return self._kitty(*kitty.groups(""))
        found = self._parsed(sequence)
        if len(sequence) == 2 and not any(getattr(key, "character", 1) is None for key in found):
            return [events.Key(f"alt+{sequence[1]}", None)]  # which never types
        return found

    def _kitty(
        self, code: str, shifted: str, base: str, modifiers: str, text: str
    ) -> list[Message]:
        key, held = int(code), max(int(modifiers or 1) - 1, 0)
        if held & _CHORDS and not text:
            if key > 127:
                key = int(base or _LATIN.get(key, key))
            if key == ord(" ") and held & _CHORDS == 4:
                return [events.Key("ctrl+@", None)]
        elif text or (key >= 32 and key != 127 and not 0xE000 <= key <= 0xF8FF):
            typed = text.split(":") if text else [shifted if held & _SHIFT and shifted else code]
            codes = (int(each) for each in typed if 0 < len(each) < 8)
            valid = (
                c for c in codes if 32 <= c < 0x110000 and c != 127 and not 0xD800 <= c < 0xE000
            )
            return [event for each in valid for event in self._typed(chr(each))]
        return self._parsed(f"\x1b[{key};{held + 1}u" if held else f"\x1b[{key}u")

    def _parsed(self, sequence: str) -> list[Message]:
        found: list[Message] = []
        with suppress(ValueError, ArithmeticError, RuntimeError):
            found = list(self._textual.feed(sequence))
        if len(found) == 1 or (len(sequence) == 1 and found):
            return found
        # It does not know the sequence, and would go on to type it out.
        fresh = XTermParser()
        for name in ("mouse_pixels", "terminal_size", "terminal_pixel_size"):
            setattr(fresh, name, getattr(self._textual, name))
        self._textual = fresh
        return []


class _Output:
    """Textual's writer thread would die with the terminal, and the app then hang on its queue."""

    def __init__(self, handle: int) -> None:
        self._handle = handle
        self._parts: list[str] = []
        self.write = self._parts.append

    def fileno(self) -> int:
        return self._handle

    def flush(self) -> None:
        data = memoryview("".join(self._parts).encode(errors="replace"))
        self._parts.clear()
        with suppress(OSError):
            while data:
                data = data[os.write(self.fileno(), data) :]


class Driver(LinuxDriver):
    def start_application_mode(self) -> None:
        self._file = _Output(2)  # type: ignore[assignment]
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if self._writer_thread and not constants.DISABLE_KITTY_KEY:
            self.write(_REPORT_BASE_KEYS)

    def run_input_thread(self) -> None:
        parser, heard_at = InputParser(), 0.0
        while not self.exit_event.is_set():
            found: Iterator[Message] = iter(())
            if select.select([self.fileno], [], [], constants.ESCAPE_DELAY)[0]:
                data = b""
                with suppress(OSError):
                    data = os.read(self.fileno, 1 << 16)
                if not data:  # the terminal has gone, perhaps without a signal
                    os.kill(os.getpid(), signal.SIGTERM)
                    return
                found, heard_at = parser.feed(data), time.monotonic()
            elif parser.patience and time.monotonic() - heard_at >= parser.patience:
                found = parser.flush()
            for event in found:
                self.process_message(event)
