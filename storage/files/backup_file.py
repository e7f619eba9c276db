"""The backup's file: one JSON object, packed with gzip, whose checksum reveals any damage."""

import gzip
import json
import zlib
from pathlib import Path
from typing import Any

from ngram_tui.errors import NgramError, reason
from ngram_tui.storage.files.atomic import replacing

_FORMAT, _VERSION = "ngram-tui backup", 1
LARGEST = 200_000_000  # bytes once unpacked, which is some 30 million words
_GZIP = b"\x1f\x8b"


def write_backup(path: Path, parts: dict[str, Any]) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    whole = {"format": _FORMAT, "version": _VERSION, "parts": parts}
    # A file's name may be no valid Unicode. Its stray characters become JSON's own escapes.
    data = json.dumps(whole, ensure_ascii=False, indent=1).encode(errors="backslashreplace")
    if len(data) > LARGEST:
        raise _too_large(path)
    try:
        with replacing(path) as scratch:
            scratch.write_bytes(gzip.compress(data, 6))
    except OSError as error:
        raise NgramError(f"{path}: cannot be written ({reason(error)}).") from error


def _too_large(path: Path) -> NgramError:
    return NgramError(f"{path}: a backup holds at most {LARGEST // 10**6} MB, and this has more.")


def read_backup(path: Path) -> dict[str, Any]:
    """Return its parts, which are not yet checked. The file may have been unpacked."""
    try:
        with path.open("rb") as file:
            data = (gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == _GZIP else file).read(
                LARGEST + 1
            )
        if len(data) > LARGEST:
            raise _too_large(path)
        whole = json.loads(data)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise damaged(path, reason(error)) from error
    except OSError as error:
        raise NgramError(f"{path}: cannot be read ({reason(error)}). Check the path.") from error
    except (ValueError, RecursionError):
        whole = None
    match whole:
        case {"format": str(name), "version": int(version)} if (
            name == _FORMAT and version > _VERSION
        ):
            raise NgramError(f"{path}: written by a newer ngram-tui. Upgrade this one.")
        case {"format": str(name), "parts": dict(parts)} if name == _FORMAT:
            return parts
    raise NgramError(f"{path}: is no backup of ngram-tui's, or is damaged. Nothing was changed.")


def damaged(path: Path, cause: str) -> NgramError:
    return NgramError(f"{path}: the backup is damaged ({cause}). Nothing was changed.")
