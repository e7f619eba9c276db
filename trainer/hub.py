"""Downloads a published model from Hugging Face's hub, and checks that it is the one we know."""

import hashlib
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ngram_tui.errors import NeuralError, NgramError, reason
from ngram_tui.progress import Report

_RUNTIME_PREFIX = re.compile(r"(?s)^.*Status Message:")  # codes and the name of a node


class Pin(NamedTuple):
    revision: str
    sha256: dict[str, str]  # of each file


def _causes(error: BaseException | None) -> list[BaseException]:
    """An error, the one that it was raised from, and so on."""
    return [error, *_causes(error.__cause__)] if error else []


def _refusal(error: BaseException) -> Any:
    """The HTTP response that led to an error, or None if no server answered."""
    responses = (getattr(each, "response", None) for each in _causes(error))
    return next((each for each in responses if each is not None), None)


def _cause(error: Exception) -> str:
    """The hub's client has one message for every failure, raised from the real one."""
    if (response := _refusal(error)) is not None:
        return f"the server answered {response.status_code} {response.reason_phrase}".strip()
    told = [each for each in _causes(error) if str(each)] or [error]
    return " ".join(_RUNTIME_PREFIX.sub("", reason(told[-1])).split()).rstrip(".")


@contextmanager
def explaining(what: str) -> Iterator[None]:
    """The hub's client, the runtime and the readers of files each raise errors of their own."""
    try:
        yield
    except NgramError:
        raise
    except Exception as error:
        raise NeuralError(f"{what} ({_cause(error)}). Nothing was changed.") from error


def download(name: str, pin: Pin, folder: Path, report: Report) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # it is read at import
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Progress(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(total=options.get("total"), disable=True)
            self.n = options.get("initial", 0)

        def update(self, n: float = 1) -> None:
            self.n += n
            report(f"Downloading {name}", self.n / self.total if self.total else None)

    def fetch(file: str, revision: str) -> None:
        hf_hub_download(
            name, file, revision=revision, local_dir=folder, token=False, tqdm_class=Progress
        )

    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    report(f"Downloading {name}", None)
    for file in pin.sha256:
        try:
            fetch(file, pin.revision)
        except OSError as error:
            # A mirror may hold only the main branch. The checksum shows whether that is the same.
            if getattr(_refusal(error), "status_code", None) not in (403, 404):
                raise
            fetch(file, "main")
        with (folder / file).open("rb") as data:
            if hashlib.file_digest(data, "sha256").hexdigest() != pin.sha256[file]:
                raise NeuralError(
                    f"{name}: the {file} that came is not that of revision {pin.revision[:8]}, "
                    "by its checksum. Try again, without any mirror. Nothing was changed."
                )
