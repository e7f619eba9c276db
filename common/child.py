"""Runs one of our modules in a child process, so that its memory is freed when it ends."""

import json
import subprocess
import sys
from collections.abc import Callable
from typing import Any

from ngram_tui.errors import NgramError
from ngram_tui.progress import Report


def start_child(module: str, *arguments: str, **options: Any) -> "subprocess.Popen[bytes]":
    # -P keeps the user's working directory off the import path.
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, **options)


def run_job(module: str, *arguments: str, report: Report) -> None:
    """Run a module that calls `serve_job`. Pass on its progress, and raise its error if any."""
    with start_child(
        module, *arguments, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT
    ) as child:
        last = b"It was stopped."
        try:
            for line in child.stdout or ():
                if line.startswith(b'["'):
                    report(*json.loads(line))
                elif line.strip():
                    last = line
        except BaseException:
            child.terminate()
            raise
    if child.returncode:
        raise NgramError(last.decode(errors="replace").strip())


def serve_job(job: Callable[[Report], object]) -> None:
    """Run a job in the child, and print its progress and any error for `run_job` to read."""
    try:
        job(lambda *report: print(json.dumps(report), flush=True))
    except NgramError as error:
        sys.exit(str(error))
