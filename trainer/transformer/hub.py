"""Downloads a published model from Hugging Face's hub, and checks that it is the one we know."""

import hashlib
import logging
import os
from pathlib import Path
from typing import Any, NamedTuple

from ngram_tui.errors import NeuralError
from ngram_tui.progress import Report

FILES = CONFIG, TOKENIZER, TENSORS = "config.json", "tokenizer.json", "model.safetensors"


class Pin(NamedTuple):
    revision: str
    sha256: dict[str, str]  # of each file


_SHARED_TOKENIZER = "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"
# The primer and the blend's weights were fitted with exactly the first of these models.
PINS = {
    "HuggingFaceTB/SmolLM2-135M": Pin(
        "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
        {
            CONFIG: "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843",
            TOKENIZER: _SHARED_TOKENIZER,
            TENSORS: "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
        },
    ),
    "HuggingFaceTB/SmolLM2-360M": Pin(
        "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
        {
            CONFIG: "34f7801487078de7e434e19162c497e5cc6ff397080e40e8586627cb68a5168a",
            TOKENIZER: _SHARED_TOKENIZER,
            TENSORS: "7aaff6661428bed033abba9522bec81938678642cca3181fe752b6ca9e1e540f",
        },
    ),
}


def causes(error: BaseException | None) -> list[BaseException]:
    """An error, the one that it was raised from, and so on."""
    return [error, *causes(error.__cause__)] if error else []


def refusal(error: BaseException) -> Any:
    """The HTTP response that led to an error, or None if no server answered."""
    responses = (getattr(each, "response", None) for each in causes(error))
    return next((each for each in responses if each is not None), None)


def download(name: str, folder: Path, report: Report) -> None:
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
    pin = PINS[name]
    for file in FILES:
        try:
            fetch(file, pin.revision)
        except OSError as error:
            # A mirror may hold only the main branch. The checksum shows whether that is the same.
            if getattr(refusal(error), "status_code", None) not in (403, 404):
                raise
            fetch(file, "main")
        with (folder / file).open("rb") as data:
            if hashlib.file_digest(data, "sha256").hexdigest() != pin.sha256[file]:
                raise NeuralError(
                    f"{name}: the {file} that came is not that of revision {pin.revision[:8]}, "
                    "by its checksum. Try again, without any mirror. Nothing was changed."
                )
