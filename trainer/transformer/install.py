"""Fetches a small transformer from its publisher, or takes it from a folder, and converts it."""

import re
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ngram_tui.errors import NeuralError, NgramError, reason
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.models.starter import ensure_starter
from ngram_tui.predictor.neural import installation
from ngram_tui.progress import Report
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.atomic import replacing_folder
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.trainer.transformer import hub

_RUNTIME_PREFIX = re.compile(r"(?s)^.*Status Message:")  # codes and the name of a node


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
    with _explaining(f"{name}: cannot be installed"):
        locations.make_private_folder(target.parent)
        with replacing_folder(target) as folder:
            source = Path(name) if is_local else folder / "download"
            if not is_local:
                with _explaining(f"{name}: cannot be downloaded"):
                    hub.download(name, source, report)
            _check_files(name, source)
            size = convert(name, source / hub.CONFIG, source / hub.TENSORS, folder, report)
            shutil.copyfile(source / hub.TOKENIZER, folder / installation.TOKENIZER)
            shutil.rmtree(folder / "download", ignore_errors=True)
            report("Indexing its words", None)
            with _explaining(f"{name}: its tokenizer cannot be used"):
                write_pieces(folder, size, words)
            installation.write_manifest(folder, locations.real(source).name if is_local else name)
            report("Trying it", None)
            with _explaining(f"{name}: its trial run failed"):
                try_out(name, folder)


def _check_files(name: str, source: Path) -> None:
    missing = [file for file in hub.FILES if not (source / file).is_file()]
    if hub.TENSORS in missing and any(source.glob("model-*-of-*.safetensors")):
        raise NeuralError(
            f"{name}: its weights are split into shards. Save them as a single {hub.TENSORS}."
        )
    if missing:
        raise NeuralError(f"{name}: has no {missing[0]}. Give a model's whole folder.")


def _cause(error: Exception) -> str:
    """The hub's client has one message for every failure, raised from the real one."""
    if (response := hub.refusal(error)) is not None:
        return f"the server answered {response.status_code} {response.reason_phrase}".strip()
    told = [each for each in hub.causes(error) if str(each)] or [error]
    return " ".join(_RUNTIME_PREFIX.sub("", reason(told[-1])).split()).rstrip(".")


@contextmanager
def _explaining(what: str) -> Iterator[None]:
    """The hub's client, the runtime and the readers of files each raise errors of their own."""
    try:
        yield
    except NgramError:
        raise
    except Exception as error:
        raise NeuralError(f"{what} ({_cause(error)}). Nothing was changed.") from error


def _starter_words(report: Report) -> list[tuple[str, float]]:
    """The words of the English starter, each with its probability."""
    from ngram_tui.predictor.methods.mixture import stored_probability

    with closing(Model(ensure_starter(report))) as starter:
        ids, levels = starter.file.all_followers(Pattern(()))
        is_word = ids >= starter.info.first_word
        texts = starter.file.texts(ids[is_word].tolist())
    return list(zip(texts, stored_probability(levels[is_word]).tolist(), strict=True))
