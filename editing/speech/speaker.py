"""Says lines one after another, on a thread, so that no key waits for a voice."""

import os
import re
import signal
import subprocess
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from ngram_tui.editing.speech import piper, programs
from ngram_tui.editing.speech.programs import Program
from ngram_tui.errors import SpeechError, reason
from ngram_tui.notices import tell
from ngram_tui.text.language import Language
from ngram_tui.text.sentences import sentences

# A program that takes longer than this over a line is taken to be waiting for a sound device.
_LEAST_SECONDS, _SECONDS_A_CHARACTER = 10, 0.3
# Piper makes all of a piece before any is heard, so a sentence is cut at its clauses.
_clauses = re.compile(r".{20,}?[,;:] (?=.{10})|.{1,300}(?: |$)|.{300}").findall


class Speaker:
    def __init__(self, command: Sequence[str] = ()) -> None:
        """`command` is the writer's own speech program, if there is one."""
        self._command = list(command)
        self.on_change: Callable[[], object] = lambda: None  # called on another thread
        self._thread, self._recorder = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._lock = threading.Lock()
        self._waiting: list[object] = []  # a ticket for each line that is still to be heard
        self._running: subprocess.Popen[bytes] | None = None
        self._piper: piper.Piper | None = None
        self._has_piper_failed = self._is_closed = False
        self._players = programs.players()
        self.fault = ""  # why the last line could not be heard, if it could not

    @property
    def is_speaking(self) -> bool:
        return bool(self._waiting)

    def prepare(self, language: Language) -> None:
        """Load the voice now, so that the first line does not wait for that."""
        self._thread.submit(self._piper_for, language)

    def say(self, text: str, language: Language) -> None:
        """Say a text after those that are already waiting."""
        with self._lock:
            self._waiting.append(ticket := object())
        self._thread.submit(self._say, text, language, ticket)

    def stop(self) -> None:
        with self._lock:
            self._waiting.clear()
            if self._running:
                _end(self._running)

    def wait(self) -> None:
        """Return once all has been said."""
        self._thread.submit(int).result()

    def close(self) -> None:
        self.on_change = lambda: None
        self.stop()
        with self._lock:
            self._is_closed = True
            if self._piper:
                self._piper.close()
        self._thread.shutdown()
        self._recorder.shutdown()

    def _piper_for(self, language: Language) -> piper.Piper | None:
        if self._command or self._has_piper_failed or not piper.can_speak(language.code):
            return None
        if not self._players:
            self._give_up_piper("The natural voice needs a player. Install aplay (alsa-utils).")
            return None
        with self._lock:
            if not (self._piper or self._is_closed):
                self._piper = piper.Piper()
            return self._piper

    def _give_up_piper(self, cause: str) -> None:
        self._has_piper_failed = True
        if not self._is_closed:
            tell(f"{cause} Until then, the system's voice is used.", is_fault=True)

    def _say(self, text: str, language: Language, ticket: object) -> None:
        try:
            if ticket in self._waiting:
                self._say_with_best_voice(text, language, ticket)
            self.fault = ""
        except (SpeechError, OSError, subprocess.SubprocessError) as error:
            fault = str(error) if isinstance(error, SpeechError) else f"No sound: {reason(error)}."
            if fault != self.fault:
                tell(fault, is_fault=True)
            self.fault = fault
        finally:
            with self._lock, suppress(ValueError):
                self._waiting.remove(ticket)
            self.on_change()

    def _say_with_best_voice(self, text: str, language: Language, ticket: object) -> None:
        if self._command:
            self._run(Program(self._command), text, ticket)
            return
        text = programs.as_plain_text(text)
        if voice := self._piper_for(language):
            pieces = [each for whole in sentences(text, language) for each in _clauses(whole)]
            if self._say_with_piper(voice, pieces, ticket):
                return
        self._run(programs.system_voice(language.code), text, ticket)

    def _say_with_piper(self, voice: piper.Piper, pieces: list[str], ticket: object) -> bool:
        """Each piece is recorded while the one before it plays. False if Piper has failed."""
        pieces = [piece for piece in pieces if any(map(str.isalnum, piece))]
        upcoming = self._recorder.submit(voice.record, pieces.pop(0)) if pieces else None
        while upcoming:
            try:
                recording = upcoming.result()
            except SpeechError as error:
                self._give_up_piper(str(error))
                return False
            goes_on = pieces and ticket in self._waiting
            upcoming = self._recorder.submit(voice.record, pieces.pop(0)) if goes_on else None
            try:
                self._play(recording, ticket)
            except SpeechError:
                if upcoming and not upcoming.exception():
                    upcoming.result().unlink(missing_ok=True)
                raise
            finally:
                recording.unlink(missing_ok=True)
        return True

    def _play(self, recording: Path, ticket: object) -> None:
        """Try each player. The one that works is tried first from then on."""
        for player in (tried := self._players.copy()):
            try:
                self._run(Program([player, str(recording)]), "", ticket)
            except SpeechError:
                if player == tried[-1]:
                    raise
            else:
                self._players.sort(key=player.__ne__)
                return

    def _run(self, program: Program, text: str, ticket: object) -> None:
        name = program.command[0]
        with self._lock:
            if ticket not in self._waiting:
                return
            child = self._running = _start(program)
        seconds = _LEAST_SECONDS + _SECONDS_A_CHARACTER * len(text) if text else None
        try:
            printed = child.communicate(f"{text}\n".encode(errors="replace"), seconds)[1]
        except subprocess.TimeoutExpired:
            _end(child)
            child.communicate()
            printed = b"it did not finish"
        with self._lock:
            self._running = None
        if ticket not in self._waiting:
            if program.stop_command:
                subprocess.run(program.stop_command, capture_output=True, timeout=_LEAST_SECONDS)
        elif program.failure_sign and program.failure_sign in printed:
            raise SpeechError(f"No sound from {name}. Check that a sound device is connected.")
        elif child.returncode:
            cause = printed.decode(errors="replace").strip().rpartition("\n")[2].rstrip(".")
            advice = "`speech_command`" if self._command else "that a sound device is connected"
            raise SpeechError(f"No sound from {name} ({cause or 'it failed'}). Check {advice}.")


def _start(program: Program) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            program.command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            process_group=0,
        )
    except OSError as error:
        raise SpeechError(
            f"{program.command[0]}: cannot be run ({reason(error)}). Check `speech_command`."
        ) from error


def _end(child: "subprocess.Popen[bytes]") -> None:
    """The writer's program may be a script, so the programs that it has started are ended too."""
    if child.returncode is None:
        with suppress(OSError):
            if os.name == "posix":
                os.killpg(child.pid, signal.SIGKILL)
            else:
                child.kill()
