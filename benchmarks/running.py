"""Runs a command, and notes its time and peak memory."""

import subprocess
import sys
import tempfile
from typing import NamedTuple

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


def measured(command, input, environment, status):
    with tempfile.NamedTemporaryFile("r") as figures:
        done = subprocess.run(
            [sys.executable, "-Sc", _MEASURE, figures.name, *command],
            input=input,
            capture_output=True,
            text=True,
            env=environment,
        )
        if done.returncode != status:
            said = done.stderr[-2000:].strip()
            raise RuntimeError(f"{' '.join(command)[:300]} ended with {done.returncode}:\n{said}")
        return Run(*map(float, figures.read().split()), done.stdout + done.stderr * bool(status))


def resident_megabytes(pid):
    """The memory in use by a running process and its children."""
    listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    rows = [list(map(int, line.split())) for line in listed.splitlines()]
    return sum(size for *family, size in rows if pid in family) * 1024 / 1e6
