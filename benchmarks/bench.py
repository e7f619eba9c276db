"""What every benchmark needs: the texts, the models, and ways to run the commands."""

import gzip
import hashlib
import os
import shutil
import sys
import tempfile
import time
from argparse import Namespace
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from filelock import FileLock

from benchmarks.corpora import write_stand_in
from benchmarks.running import measured
from ngram_tui.errors import NeuralError
from ngram_tui.predictor.neural.installation import PUBLISHED, checked_manifest

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
_IN_A_MODEL = ("trainer", "text", "storage", "predictor")


class Missing(Exception):
    """Something that a row or a section needs is not installed. The message says how to get it."""


def digest(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


@dataclass
class Bench:
    options: Namespace
    work: Path  # a scratch folder for this run
    bin: Path = BIN
    notes: list[str] = field(default_factory=list)

    def command_line(self, command):
        """The command as strings, with the full path if it is one of ours."""
        first = self.bin / command[0] if str(command[0]).startswith("ngram-") else command[0]
        return [str(word) for word in (first, *command[1:])]

    def environment(self, home=None):
        if self.bin == BIN:
            return os.environ | ({"NGRAM_HOME": str(home)} if home else {})
        return os.environ | {"NGRAM_HOME": str(home or self.work / "home"), "PYTHONPATH": ""}

    def run(self, *command, input="", home=None, status=0):
        return measured(self.command_line(command), input, self.environment(home), status)

    def median(self, *command, times=3, **options):
        runs = sorted(self.run(*command, **options) for _ in range(self.size(times, 1)))
        return runs[len(runs) // 2]

    def size(self, full, quick):
        """How much work to do: the full amount, or less in a quick run."""
        return min(full, quick) if self.options.quick else full

    @contextmanager
    def optional(self):
        """Skip the rest of the block, with a note, if it raises `Missing`."""
        try:
            yield
        except Missing as missing:
            self.notes.append(f"Skipped: {missing}")

    @property
    def baseline(self):
        """A `Bench` for an earlier release, with its own home and models, if one was given."""
        if not self.options.baseline:
            return None
        (work := self.work / "baseline").mkdir(exist_ok=True)
        return replace(self, work=work, bin=self.options.baseline)

    def new_home(self):
        """Make a folder for NGRAM_HOME that has the starter and nothing learned."""
        if not (starter := self.work / "home" / "starter.db").exists():
            self.run("ngram-model", "predict", "builds the starter", home=starter.parent)
        home = Path(tempfile.mkdtemp(dir=self.work))
        (home / "starter.db").hardlink_to(starter)
        return home

    @contextmanager
    def using_home(self, home):
        usual, os.environ["NGRAM_HOME"] = os.environ["NGRAM_HOME"], str(home)
        try:
            yield
        finally:
            os.environ["NGRAM_HOME"] = usual

    def with_transformer(self, name=PUBLISHED[0]):
        """A context manager that switches NGRAM_HOME to a folder with this transformer."""
        home = self.work / Path(name).name
        with FileLock(f"{home}.lock"):
            if not home.exists():
                folder = self._transformer(name)
                (self.new_home().rename(home) / "transformer").symlink_to(folder)
        return self.using_home(home)

    def _transformer(self, name):
        for folder in self.options.transformers:
            with suppress(NeuralError):
                if checked_manifest(folder).name == name:
                    return folder

        def install(home):
            if not self.options.download:
                raise Missing(f"{name} is not installed. `DOWNLOAD=1` fetches it.")
            self.run("ngram-model", "neural", "install", name, home=home)

        return self.cached(Path(name).name, install) / "transformer"

    def cached(self, name, make):
        """The path of a file or folder that `make` writes once. Later runs reuse it."""
        folder = (self.options.work or self.options.scratch) / digest(self.options.corpora)
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            if not path.exists():
                with tempfile.TemporaryDirectory(dir=folder) as unfinished:
                    make(made := Path(unfinished, path.name))
                    made.rename(path)
        return path

    @property
    def corpora(self):
        return self.options.corpora or self.cached("stand-in", write_stand_in)

    @property
    def test_text(self):
        return self.corpora / "swiftkey-test.txt"

    @property
    def train_text(self):
        packed = self.corpora / "swiftkey-train.txt.gz"
        return self.cached(
            "train.txt", lambda path: path.write_bytes(gzip.decompress(packed.read_bytes()))
        )

    def text(self, name, text):
        (self.work / name).write_text(text, "utf-8")
        return self.work / name

    def prose(self, size):
        """About `size` characters of text that nothing was tuned on."""
        size, paths = (
            self.size(size, 20_000),
            (self.corpora / "one-writer-next.txt", self.test_text),
        )
        lines = "".join(path.read_text("utf-8") for path in paths)
        return (lines * (1 + size // len(lines)))[:size].rpartition(" ")[0]

    @cached_property
    def _code_digest(self):
        """Cached models are filed under this, so they are trained again if the code changes."""
        files = (path for name in _IN_A_MODEL for path in sorted(ROOT.glob(f"{name}/**/*.py")))
        return digest(self.bin, self.bin == BIN and [path.read_bytes() for path in files])

    def model(self, name, source=None, *options):
        return self.cached(
            f"{self._code_digest}/{name}.db",
            lambda path: self.run("ngram-train", path, source or self.train_text, *options),
        )

    def cache_model(self, name, made):
        """Cache a model that is already trained, so that `model` need not train it again."""
        self.cached(f"{self._code_digest}/{name}.db", lambda path: shutil.move(made, path))

    def models(self):
        """The command-line arguments that choose each of the three usual models, by its name."""
        tiny = self.model("tiny", self.text(f"tiny-{os.getpid()}.txt", self.prose(3000)))
        return {
            "starter": [],
            "tiny": ["--model", tiny],
            "SwiftKey": ["--model", self.model("swiftkey")],
        }
