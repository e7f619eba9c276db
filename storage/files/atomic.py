"""Files that appear whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(target: Path, suffix: str = ".part") -> Iterator[Path]:
    """Yield a private scratch file that takes the target's place if the block succeeds.

    A symlink is followed, so that the link survives.
    """
    target = Path(os.path.realpath(target))
    handle, name = tempfile.mkstemp(suffix, f".{target.name[:40]}.", target.parent)
    os.close(handle)
    scratch = Path(name)
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
