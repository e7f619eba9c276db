"""Files that appear whole or not at all, and leave no scratch file behind for good."""

import glob
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ngram_tui.storage.files.locations import real

SUFFIX = ".part"


def _lock(handle: int) -> None:
    """Mark a scratch file as in use, until the handle is closed or its process dies.

    Unlike a POSIX lock, `flock` outlasts the closing of other handles. Windows needs no lock: it
    refuses to remove an open file.
    """
    if os.name == "posix":
        import fcntl

        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _prefix(target: Path) -> str:
    return f".{target.name[:40]}."


def remove_abandoned(folder: Path, pattern: str) -> None:
    """Remove the matching scratch files that no process has locked."""
    with suppress(OSError):
        for path in folder.glob(pattern):
            with suppress(OSError), path.open("rb") as scratch:
                _lock(scratch.fileno())
                if os.name != "posix":
                    scratch.close()
                path.unlink()


def remove_leftovers(target: Path, suffix: str = SUFFIX) -> None:
    """Remove the scratch files of any process that was killed while it replaced the target."""
    target = real(target)
    remove_abandoned(target.parent, f"{glob.escape(_prefix(target))}{'[a-z0-9_]' * 8}{suffix}")


def _new_scratch(target: Path, suffix: str) -> tuple[int, Path]:
    while True:
        handle, name = tempfile.mkstemp(suffix, _prefix(target), target.parent)
        try:
            _lock(handle)
            is_ours = os.fstat(handle).st_nlink > 0
        except OSError as error:  # where locks do not work, no other process removes it
            is_ours = not isinstance(error, BlockingIOError)
        if is_ours:
            return handle, Path(name)
        os.close(handle)  # another process has just taken it for abandoned


@contextmanager
def replacing(target: Path, suffix: str = SUFFIX) -> Iterator[Path]:
    """Yield a private scratch file that takes the target's place if the block succeeds.

    A symlink is followed, so that the link survives.
    """
    target = real(target)
    remove_leftovers(target, suffix)
    handle, scratch = _new_scratch(target, suffix)
    try:
        with os.fdopen(handle, "rb+") as held:
            yield scratch
            os.fsync(handle)
            if os.name != "posix":
                held.close()
            scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def replacing_folder(target: Path) -> Iterator[Path]:
    """Like `replacing`, for a folder. A locked file of the same name shows that it is in use."""
    remove_leftovers(target)
    for path in target.parent.glob(f"{glob.escape(_prefix(target))}*{SUFFIX}.d"):
        if not path.with_suffix("").exists():
            shutil.rmtree(path, ignore_errors=True)
    handle, marker = _new_scratch(target, SUFFIX)
    scratch = Path(f"{marker}.d")
    try:
        (new := scratch / "new").mkdir(0o700, parents=True)
        yield new
        for path in new.iterdir():
            path.chmod(0o600)
        with suppress(FileNotFoundError):
            target.rename(scratch / "old")
        new.rename(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        os.close(handle)
        marker.unlink(missing_ok=True)
