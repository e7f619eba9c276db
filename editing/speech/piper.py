"""Runs Piper as a program of its own. It stays running, since its voice takes a second to load."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from ngram_tui.errors import SpeechError
from ngram_tui.storage.files import locations


def can_speak(language: str) -> bool:
    return language == "en" and locations.voice().exists() and find_spec("piper") is not None


class Piper:
    def __init__(self) -> None:
        # Where there is a runtime folder, it is in memory, so no speech reaches the disk.
        in_memory = os.environ.get("XDG_RUNTIME_DIR", "")
        self._folder = TemporaryDirectory(
            prefix="ngram-voice-", dir=in_memory if os.access(in_memory, os.W_OK) else None
        )
        options = "--model", str(locations.voice()), "--output-dir", self._folder.name
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-m", "piper", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            bufsize=0,
            env=os.environ | {"ORT_DISABLE_TELEMETRY": "1"},
            process_group=0,
        )

    def record(self, line: str) -> Path:
        """A WAV file of one line, which the caller removes."""
        assert self._child.stdin and self._child.stderr
        try:
            self._child.stdin.write(f"{line}\n".encode())
            for logged in self._child.stderr:  # it logs each file once that is complete
                if logged.rstrip().endswith(b".wav"):
                    return max(Path(self._folder.name).iterdir(), key=lambda path: int(path.stem))
        except (OSError, ValueError):
            pass
        raise SpeechError("Piper has stopped. Run `ngram-model voice install` again.")

    def close(self) -> None:
        with self._child:
            self._child.kill()
        self._folder.cleanup()
