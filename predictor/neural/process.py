"""Our end of the pipes to the transformer's process.

Loading the transformer in our own process would hold the interpreter's lock, and keys would wait.
"""

import json
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.child import start_child
from ngram_tui.errors import NeuralError
from ngram_tui.predictor.neural.installation import REINSTALL
from ngram_tui.predictor.neural.runs import Run


class Process:
    def __init__(self, folder: Path, is_background: bool) -> None:
        """The child ends when its input does, so it cannot outlive us."""
        self._child = start_child(
            "ngram_tui.predictor.neural.runtime",
            str(folder),
            *["--background"] * is_background,
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # This keeps Ctrl+C from it. In a session of its own, its low priority would not count.
            process_group=0,
        )
        assert self._child.stdin and self._child.stdout
        self._requests, self._answers = self._child.stdin, self._child.stdout
        self._turn = threading.Lock()  # suggestions and mending each have a thread

    def wait_until_ready(self) -> None:
        said = json.loads(self._answers.readline() or b"{}")
        if "ready" not in said:
            raise NeuralError(said.get("error", f"The transformer did not start. {REINSTALL}"))

    def run(self, run: Run, vocabulary: int) -> Floats:
        """A row of probabilities for each wanted place."""
        size = 4 * len(run.wanted) * vocabulary
        with self._turn:
            self._requests.write(json.dumps(run).encode() + b"\n")
            self._requests.flush()
            answer = self._answers.read(1 + size)
        if len(answer) <= size:
            raise NeuralError("The transformer has stopped.")
        return np.frombuffer(answer, np.float32, offset=1).reshape(-1, vocabulary)

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        for pipe in (self._requests, self._answers):
            with suppress(OSError):
                pipe.close()
