"""The built-in English model, which is made on first use and again when its recipe improves."""

from pathlib import Path

from ngram_tui.errors import ModelError, NgramError, reason
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files import locations
from ngram_tui.storage.model.file import read_info

STARTER_BUILD = 2  # raise it when `trainer.starters.english` gives another model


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
    from ngram_tui.child import run_job

    try:
        locations.make_private_folder(path.parent)
        run_job("ngram_tui.trainer.starters", "starter", str(path), report=report)
    except (OSError, NgramError) as error:
        raise ModelError(f"The starter cannot be built: {reason(error)}") from error
