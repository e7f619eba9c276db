"""Fetches a small transformer from its publisher, or takes it from a folder, and converts it."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ngram_tui.errors import NeuralError, NgramError, reason
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.models.starter import ensure_starter
from ngram_tui.predictor.neural import installation
from ngram_tui.progress import Report
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.atomic import replacing_folder
from ngram_tui.storage.model.patterns import Pattern

_FILES = CONFIG, TOKENIZER, TENSORS = "config.json", "tokenizer.json", "model.safetensors"


def install(name: str, report: Report) -> None:
    """Whatever was installed stays unless this succeeds."""
    is_local = Path(name).is_dir()
    if not is_local and name not in installation.PUBLISHED:
        choices = ", ".join(installation.PUBLISHED)
        raise NeuralError(f"{name}: is no folder, and not one of {choices}. Choose one of those.")
    installation.require_packages()
    from ngram_tui.predictor.neural.pieces import write_pieces
    from ngram_tui.trainer.formats.llama import convert

    words, target = _starter_words(report), locations.transformer()
    with _explaining(f"{name}: cannot be installed"):
        locations.make_private_folder(target.parent)
        with replacing_folder(target) as folder:
            source = Path(name) if is_local else _download(name, folder / "download", report)
            if missing := [file for file in _FILES if not (source / file).is_file()]:
                raise NeuralError(f"{name}: has no {missing[0]}. Give a model's whole folder.")
            size = convert(name, source / CONFIG, source / TENSORS, folder, report)
            shutil.copyfile(source / TOKENIZER, folder / installation.TOKENIZER)
            shutil.rmtree(folder / "download", ignore_errors=True)
            report("Indexing its words", None)
            write_pieces(folder, size, words)
            installation.write_manifest(folder, locations.real(source).name if is_local else name)


@contextmanager
def _explaining(what: str) -> Iterator[None]:
    """The hub's client and the readers of its files each raise errors of their own."""
    try:
        yield
    except NgramError:
        raise
    except Exception as error:
        cause = reason(error).strip().splitlines()[0][:200]
        raise NeuralError(f"{what} ({cause}). Nothing was changed.") from error


def _starter_words(report: Report) -> list[tuple[str, float]]:
    from ngram_tui.predictor.methods.mixture import stored_probability

    with closing(Model(ensure_starter(report))) as starter:
        ids, levels = starter.file.all_followers(Pattern(()))
        is_word = ids >= starter.info.first_word
        texts = starter.file.texts(ids[is_word].tolist())
    return list(zip(texts, stored_probability(levels[is_word]).tolist(), strict=True))


def _download(name: str, folder: Path, report: Report) -> Path:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Progress(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(total=options.get("total"), disable=True)
            self.n = options.get("initial", 0)

        def update(self, n: float = 1) -> None:
            self.n += n
            report(f"Downloading {name}", self.n / self.total if self.total else None)

    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    report(f"Downloading {name}", None)
    with _explaining(f"{name}: cannot be downloaded"):
        for file in _FILES:
            hf_hub_download(name, file, local_dir=folder, token=False, tqdm_class=Progress)
    return folder
