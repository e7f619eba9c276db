"""Lists the files that a half-typed path may mean."""

import os
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

from ngram_tui.storage.files.locations import expanded

_MOST_SCANNED, _MOST_LISTED = 5000, 50


def _short(path: str) -> str:
    for folder, mark in (Path.cwd(), ""), (Path.home(), "~/"):
        if Path(path).is_relative_to(folder):
            return mark + str(Path(path).relative_to(folder))
    return path


def listed(typed: str, recent: Sequence[str], is_wanted: Callable[[Path], bool]) -> dict[str, str]:
    """Each path with a note: recent files that hold the typed text, then what its folder has."""
    folder, start = os.path.split(typed)
    found: dict[str, str] = {}
    try:
        found |= {
            _short(each): "recent"
            for each in recent
            if typed in _short(each) and Path(each).is_file()
        }
        with os.scandir(expanded(folder or ".")) as scanned:
            entries = [
                each for each in islice(scanned, _MOST_SCANNED) if each.name.startswith(start)
            ]
        for entry in sorted(entries, key=lambda each: (each.is_dir(), each.name.lower())):
            is_hidden = entry.name.startswith(".") and not start
            if (
                len(found) < _MOST_LISTED
                and not is_hidden
                and (entry.is_dir() or is_wanted(Path(entry)))
            ):
                found.setdefault(os.path.join(folder, entry.name) + os.sep * entry.is_dir(), "")  # noqa: PTH118
    except (OSError, ValueError):
        pass  # no such folder, so nothing is there
    return {path: note for path, note in found.items() if path.isprintable()}
