"""The built-in English model, which is made on first use and again when its recipe improves."""

import json
import sys
from pathlib import Path

from ngram_tui.errors import ModelError, reason
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files import locations
from ngram_tui.storage.model.file import read_info

STARTER_BUILD = 1  # raise it when `trainer.starters.english` gives another model


def ensure_starter(report: Report = silent) -> Path:
    path = locations.starter_model()
    info = read_info(path)
    if not info or info.build < STARTER_BUILD:
        try:
            _build(path, report)
        except ModelError:
            if not info:  # an older starter is better than none
                raise
    return path


def _build(path: Path, report: Report) -> None:
    """In a process of its own, which takes the trainer's imports and memory away with it."""
    import subprocess

    command = [sys.executable, "-P", "-m", "ngram_tui.trainer.starters", str(path)]
    try:
        locations.make_private_folder(path.parent)
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as builder:
            last = b"The builder was stopped."
            for line in builder.stdout or ():
                if line.startswith(b'["'):
                    report(*json.loads(line))
                else:
                    last = line
    except OSError as error:
        raise ModelError(f"{path}: the starter cannot be built ({reason(error)}).") from error
    if builder.returncode:
        raise ModelError(f"The starter cannot be built. {last.decode(errors='replace').strip()}")
