"""Moves a damaged file of ours out of the way, so that it is reported once and never lost."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from ngram_tui.notices import tell

SUFFIX = ".damaged"


def set_aside(path: Path, consequence: str) -> None:
    """Rename the file, and tell the user of that and of its `consequence` for them."""
    names = (path.with_name(f"{path.name}{f'.{n}' if n else ''}{SUFFIX}") for n in count())
    aside = next(name for name in names if not name.exists())
    try:
        path.rename(aside)
    except FileNotFoundError:  # another process has moved it already
        return
    except OSError:
        tell(f"{path} is damaged, and cannot be moved. {consequence}", is_fault=True)
        return
    for companion in ("-wal", "-shm", "-journal"):  # SQLite would apply them to the next file
        with suppress(OSError):
            Path(f"{path}{companion}").unlink()
    tell(f"{path} was damaged, and is now {aside.name}. {consequence}", is_fault=True)


def set_aside_copies(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{path.name}*{SUFFIX}"))
