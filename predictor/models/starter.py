"""The built-in models, which are made on first use and again when their recipe improves."""

from importlib.util import find_spec
from pathlib import Path

from ngram_tui.errors import ModelError, NgramError, reason
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files import locations
from ngram_tui.storage.model.file import read_info
from ngram_tui.text.language import ENGLISH, LANGUAGES

STARTER_BUILD = 3  # raise it when `trainer.starters` gives other models


def _has_extra() -> bool:
    return all(map(find_spec, ("wordfreq", "simplemma")))


def can_build(code: str) -> bool:
    """Other languages take the `languages` extra, but only to be built."""
    return (
        code == ENGLISH.code
        or locations.starter_model(code).exists()
        or (code in LANGUAGES and _has_extra())
    )


def require_extra(code: str) -> None:
    if code != ENGLISH.code and not _has_extra():
        raise ModelError(
            f"{LANGUAGES[code].name} needs the `languages` extra. "
            'In the project\'s folder, run: pip install ".[languages]"'
        )


def ensure_starter(report: Report = silent, code: str = ENGLISH.code) -> Path:
    path = locations.starter_model(code)
    info = read_info(path)
    if not info or info.build < STARTER_BUILD:
        try:
            build_starter(code, report, locations.starter_sentences(code))
        except ModelError:
            if not info:  # an older starter is better than none
                raise
    return path


def build_starter(code: str, report: Report, sentences: Path) -> None:
    """The file of sentences is built in, if it exists."""
    from ngram_tui.child import run_job

    require_extra(code)
    path = locations.starter_model(code)
    try:
        locations.make_private_folder(path.parent)
        run_job("ngram_tui.trainer.starters", str(path), code, str(sentences), report=report)
    except (OSError, NgramError) as error:
        raise ModelError(f"The starter cannot be built: {reason(error)}") from error
