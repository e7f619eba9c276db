"""What every benchmark needs: the data, the models, and ways to run and time a command."""

import gzip
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ngram_tui.predictor.neural.installation import PUBLISHED

BIN = Path(sys.executable).parent
# A child's peak memory starts from its parent's, so a fresh and small process does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
status = subprocess.call(sys.argv[2:])
seconds, usage = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
print(seconds, megabytes, file=open(sys.argv[1], "w"))
sys.exit(status)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def _words(command):
    first = BIN / command[0] if str(command[0]).startswith("ngram-") else command[0]
    return [str(word) for word in (first, *command[1:])]


def percentiles(seconds):
    cuts = statistics.quantiles(seconds, n=100)
    return f"{1000 * cuts[49]:.2f} / {1000 * cuts[98]:.2f}"


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


@dataclass
class Bench:
    corpora: Path
    yardstick: Path
    peers: Path
    work: Path

    def run(self, *command, input="", home=None, status=0):
        environment = os.environ | ({"NGRAM_HOME": str(home)} if home else {})
        with tempfile.NamedTemporaryFile("r") as figures:
            done = subprocess.run(
                [sys.executable, "-Sc", _MEASURE, figures.name, *_words(command)],
                input=input,
                capture_output=True,
                text=True,
                env=environment,
            )
            if done.returncode != status:
                sys.exit(f"{command} ended with {done.returncode}: {done.stderr[-2000:]}")
            return Run(
                *map(float, figures.read().split()), done.stdout + done.stderr * bool(status)
            )

    def median(self, *command, times=3, **options):
        return sorted(self.run(*command, **options) for _ in range(times))[times // 2]

    def score(self, text, command, *options, home=None):
        tool = sys.executable, self.yardstick / "score.py"
        return json.loads(self.run(*tool, text, *options, "--", *_words(command), home=home).output)

    def keystroke(self, *command):
        tool = sys.executable, self.yardstick / "keystroke.py"
        return json.loads(self.run(*tool, "--", *_words(command)).output)

    def new_home(self):
        """A home with the starter and nothing learned."""
        home = Path(tempfile.mkdtemp(dir=self.work))
        (home / "starter.db").hardlink_to(self.work / "home" / "starter.db")
        return home

    @contextmanager
    def with_transformer(self, name=PUBLISHED[0]):
        """For a while, everything has a home in which one is installed."""
        usual, home = os.environ["NGRAM_HOME"], self.work / name.replace("/", "-")
        os.environ["NGRAM_HOME"] = str(home)
        try:
            if not (home / "transformer").exists():
                self.run("ngram-model", "neural", "install", name)
            yield
        finally:
            os.environ["NGRAM_HOME"] = usual

    @property
    def test_text(self):
        return self.corpora / "swiftkey-test.txt"

    @property
    def train_text(self):
        if not (path := self.work / "train.txt").exists():
            with (
                gzip.open(self.corpora / "swiftkey-train.txt.gz") as packed,
                path.open("wb") as out,
            ):
                shutil.copyfileobj(packed, out)
        return path

    def text(self, name, text):
        (self.work / name).write_text(text, "utf-8")
        return self.work / name

    def prose(self, size):
        """So many characters of text that nothing was tuned on."""
        lines = (self.corpora / "one-writer-next.txt").read_text(
            "utf-8"
        ) + self.test_text.read_text("utf-8")
        return (lines * (1 + size // len(lines)))[:size].rpartition(" ")[0]

    def model(self, name, source=None, *options):
        if not (path := self.work / f"{name}.db").exists():
            self.run("ngram-train", path, source or self.train_text, *options)
        return path

    def models(self):
        """By name, the arguments that choose each of the three usual models."""
        tiny = self.model("tiny", self.text("tiny.txt", self.prose(3000)))
        return {
            "starter": [],
            "tiny": ["--model", tiny],
            "SwiftKey": ["--model", self.model("swiftkey")],
        }

    def kenlm(self):
        """The command that serves an unpruned KenLM 5-gram."""
        command = [
            self.peers / "bin/python",
            self.yardstick / "peers/kenlm_peer.py",
            "--model",
            "k5",
        ]
        if not (self.work / "k5.idx").exists():
            self.run(*command, "--train", self.train_text, "--order", 5, "--lower")
        return command

    def shipped_peers(self):
        peers = self.yardstick / "peers"
        return {
            "Onboard as shipped": [peers / "onboard.py", "--backoff"],
            "Presage as shipped": [peers / "presage.py", "--recency"],
        }
