"""Runs the converted transformer. `process.py` starts this as a process of its own.

It prints one line of JSON when it is ready or has failed. After that each line that it reads is a
`Run`, which it answers with a line end and the raw bytes of the wanted probabilities.
"""

import json
import os
import sys
from contextlib import suppress
from itertools import chain, cycle
from pathlib import Path
from typing import Any

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.errors import NeuralError
from ngram_tui.predictor.neural import installation
from ngram_tui.predictor.neural.primer import primer_of
from ngram_tui.predictor.neural.runs import CAPACITIES, Run

_MOST_THREADS = 4
_NICENESS = 10  # the editor must draw before this computes
_UNSEEN = -1e30


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Runtime:
    def __init__(self, folder: Path, primer: Floats | None = None) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is on by default, and read at import
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(_cores(), _MOST_THREADS)
        options.log_severity_level = 4
        # Threads may spin between the steps of one run, but not once it is over.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(
            folder / installation.GRAPH, options, ["CPUExecutionProvider"]
        )
        self._embeddings = np.load(folder / installation.EMBEDDINGS, mmap_mode="r")
        self._buffers: list[Floats] = []
        self._lanes = [self._bound(capacity) for capacity in CAPACITIES]
        # Places at the start of each lane, which runs do not count. Without a primer one is left
        # empty and unseen, since ONNX Runtime ignores the positions of a run that has no past.
        self._primed, self._empty = 1, int(primer is None)
        if primer is not None:
            self._primed = primer.shape[-2]
            for buffer, part in zip(self._buffers, cycle(chain.from_iterable(primer))):
                buffer[0, :, : self._primed] = part

    def _bound(self, capacity: int) -> Any:
        """Make a lane. Each layer reads and writes one buffer, so going back costs nothing."""
        binding = self._session.io_binding()
        binding.bind_output("probabilities")
        for past in self._session.get_inputs():
            if past.name.startswith("past"):
                buffer = np.zeros((1, past.shape[1], capacity, past.shape[3]), np.float32)
                place = "cpu", 0, np.float32, buffer.shape, buffer.ctypes.data
                binding.bind_input(past.name, *place)
                binding.bind_output(past.name.replace("past", "present"), *place)
                self._buffers.append(buffer)
        return binding

    def run(self, run: Run) -> Floats:
        kept, size, binding = self._primed + run.kept, len(run.parents), self._lanes[run.lane]
        # A token sees what was kept, its ancestors and itself. So one run serves many branches.
        bias = np.full((size, size), _UNSEEN, np.float32)
        for place, parent in enumerate(run.parents):
            if parent >= 0:
                bias[place] = bias[parent]
            bias[place, place] = 0
        bias = np.pad(bias[-len(run.tokens) :], ((0, 0), (kept, 0)))
        bias[:, : self._empty] = _UNSEEN
        inputs = {
            "embedded": self._embeddings[run.tokens].astype(np.float32)[None],
            "positions": ((bias == 0).sum(axis=1, dtype=np.int64) - 1)[None],
            "bias": bias[None, None],
            "last": np.array([kept + size - 1], np.int32),
            "length": np.array([kept + size], np.int32),
            "wanted": np.array(run.wanted or [0], np.int64),
        }
        for name, value in inputs.items():
            binding.bind_cpu_input(name, value)
        binding.bind_output("probabilities")
        self._session.run_with_iobinding(binding)
        return binding.get_outputs()[0].numpy()[0, : len(run.wanted)]


def main(folder: Path, is_background: bool) -> None:
    if is_background:
        with suppress(AttributeError, OSError):
            os.nice(_NICENESS)
    try:
        installation.require_packages()
        runtime = Runtime(folder, primer_of(installation.checked_manifest(folder)))
    except NeuralError as error:
        print(json.dumps({"error": str(error)}), flush=True)
        return
    print(json.dumps({"ready": True}), flush=True)
    for line in sys.stdin:
        sys.stdout.buffer.write(b"\n" + runtime.run(Run(*json.loads(line))).tobytes())
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--background" in sys.argv)
