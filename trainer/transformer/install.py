"""Fetches a small transformer from its publisher, or takes it from a folder, and converts it."""

import shutil
from contextlib import closing
from pathlib import Path

from ngram_tui.errors import NeuralError
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.models.starter import ensure_starter
from ngram_tui.predictor.neural import installation
from ngram_tui.progress import Report
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.atomic import replacing_folder
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.trainer import hub
from ngram_tui.trainer.transformer.published import CONFIG, FILES, PINS, TENSORS, TOKENIZER


def install(name: str, report: Report) -> None:
    """Install a published model or a folder. If this fails, the installed transformer stays."""
    is_local = Path(name).is_dir()
    if not is_local and name not in installation.PUBLISHED:
        choices = ", ".join(installation.PUBLISHED)
        raise NeuralError(f"{name}: is no folder, and not one of {choices}. Choose one of those.")
    installation.require_packages()
    from ngram_tui.predictor.neural.pieces import write_pieces
    from ngram_tui.trainer.transformer.llama import convert
    from ngram_tui.trainer.transformer.trial import try_out

    words, target = _starter_words(report), locations.transformer()
    with hub.explaining(f"{name}: cannot be installed"):
        locations.make_private_folder(target.parent)
        with replacing_folder(target) as folder:
            source = Path(name) if is_local else folder / "download"
            if not is_local:
                with hub.explaining(f"{name}: cannot be downloaded"):
                    hub.download(name, PINS[name], source, report)
            _check_files(name, source)
            size = convert(name, source / CONFIG, source / TENSORS, folder, report)
            shutil.copyfile(source / TOKENIZER, folder / installation.TOKENIZER)
            shutil.rmtree(folder / "download", ignore_errors=True)
            report("Indexing its words", None)
            with hub.explaining(f"{name}: its tokenizer cannot be used"):
                write_pieces(folder, size, words)
            installation.write_manifest(folder, locations.real(source).name if is_local else name)
            report("Trying it", None)
            with hub.explaining(f"{name}: its trial run failed"):
                try_out(name, folder)


def _check_files(name: str, source: Path) -> None:
    missing = [file for file in FILES if not (source / file).is_file()]
    if TENSORS in missing and any(source.glob("model-*-of-*.safetensors")):
        raise NeuralError(
            f"{name}: its weights are split into shards. Save them as a single {TENSORS}."
        )
    if missing:
        raise NeuralError(f"{name}: has no {missing[0]}. Give a model's whole folder.")


def _starter_words(report: Report) -> list[tuple[str, float]]:
    """The words of the English starter, each with its probability."""
    from ngram_tui.predictor.methods.mixture import stored_probability

    with closing(Model(ensure_starter(report))) as starter:
        ids, levels = starter.file.all_followers(Pattern(()))
        is_word = ids >= starter.info.first_word
        texts = starter.file.texts(ids[is_word].tolist())
    return list(zip(texts, stored_probability(levels[is_word]).tolist(), strict=True))
