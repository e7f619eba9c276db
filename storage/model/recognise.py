"""Recognises a model file by its header, without opening it as a database."""

from pathlib import Path

from ngram_tui.storage.model.schema import APPLICATION_ID


def format_version(path: Path) -> int | None:
    """The format version of a model, or None if the path holds something else."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        header = file.read(72)
    if not header.startswith(b"SQLite format 3\0"):
        return None
    if int.from_bytes(header[68:], "big") != APPLICATION_ID:
        return None
    return int.from_bytes(header[60:64], "big")


def is_model(path: Path) -> bool:
    return format_version(path) is not None
