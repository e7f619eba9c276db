"""A recipe records a model's sources and options, so that `--add` can train it again.

Paths could identify the user if the model were shared, so recipes are kept in the user's data
folder and not in the model.
"""

import hashlib
import json
import os
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from ngram_tui.errors import ModelError, SourceError
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.atomic import replacing
from ngram_tui.storage.files.locations import STANDARD_INPUT, real
from ngram_tui.text.sources.options import ReadOptions
from ngram_tui.text.sources.source import TextSource

_DIGESTED = 4_000_000  # bytes at each end of a model, which hold its words and its totals


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _file(model: Path) -> Path:
    """Return the path of a model's recipe.

    The name starts with a digest of the model's contents, so that a moved model is still found. It
    ends with a digest of the model's path, because two recipes may give identical models.
    """
    with model.open("rb") as file:
        start, size = file.read(_DIGESTED), file.seek(0, os.SEEK_END)
        file.seek(max(size - _DIGESTED, 0))
        contents = _digest(b"%d %b %b" % (size, start, file.read()))
    return locations.recipes() / f"{contents}-{_digest(bytes(real(model)))}.json"


def _stored(source: TextSource) -> dict[str, Any]:
    path = source.path if source.path == STANDARD_INPUT else str(Path(source.path).absolute())
    return asdict(replace(source, path=path, url=""))


def _restored(stored: dict[str, Any]) -> TextSource:
    options = stored["options"]
    options |= {name: tuple(value) for name, value in options.items() if isinstance(value, list)}
    return TextSource(stored["path"], stored["name"], ReadOptions(**options), stored["is_download"])


@dataclass
class Recipe:
    sources: list[TextSource] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)  # training options, as they were typed

    @classmethod
    def of(cls, model: Path) -> Self:
        own = _file(model)
        alike = locations.recipes().glob(f"{own.name.partition('-')[0]}-*.json")
        found = max(alike, key=lambda path: (path == own, path.stat().st_mtime), default=own)
        try:
            stored = json.loads(found.read_bytes())
            return cls(list(map(_restored, stored["sources"])), dict(stored["options"]))
        except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise ModelError(
                f"{model}: its sources are not on record here, so nothing was changed. Train on "
                "all of them with --replace, or use `ngram-model learn`."
            ) from error

    def save(self, model: Path) -> None:
        locations.make_private_folder(locations.recipes().parent)
        locations.make_private_folder(locations.recipes())
        stored = {"sources": list(map(_stored, self.sources)), "options": self.options}
        with replacing(_file(model)) as scratch:
            scratch.write_text(json.dumps(stored, indent=2))

    def with_sources(self, new: list[TextSource], verbatim: bool) -> list[TextSource]:
        """Return the recorded sources and the new ones.

        A source that is named again keeps its place in the list, and takes its new options.
        """
        named = {real(Path(source.path)): source for source in new}
        recorded = [real(Path(source.path)) for source in self.sources]
        sources = [named.get(*each) for each in zip(recorded, self.sources, strict=True)]
        sources += [source for path, source in named.items() if path not in recorded]
        if gone := [why for source in sources if (why := _why_gone(source, source in new))]:
            raise SourceError(
                f"{'; '.join(gone)}. Nothing was changed. To do without, train with --replace."
            )
        return [replace(s, options=replace(s.options, verbatim=verbatim)) for s in sources]


def _why_gone(source: TextSource, is_new: bool) -> str:
    """Say why a source cannot be read again, or return an empty string if it can."""
    path = Path(source.path)
    if source.path == STANDARD_INPUT or path.is_fifo() or path.is_char_device():
        return f"{source.name}: --add needs sources that can be read again"
    if is_new:
        return ""
    if source.is_download:
        from ngram_tui.text.sources.download import cached

        return "" if cached(path) else f"{source.name}: its download is gone, so give its URL again"
    return "" if path.exists() else f"{path}: this source of the model is gone"
