"""What a process opens once, however many writers or text fields it serves."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from ngram_tui.predictor.document.document import Document
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.models.starter import ensure_starter
from ngram_tui.predictor.neural import installation
from ngram_tui.predictor.neural.background import BackgroundTransformer
from ngram_tui.predictor.neural.transformer import AnswerListener, Transformer
from ngram_tui.predictor.personal.model import Personal
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files import locations

Shared = TypeVar("Shared")


class Resources:
    """The model files, the personal model and one transformer process.

    Each is opened when it is first asked for. Whoever makes this object closes it. Use it, and the
    predictors that share it, from one thread at a time.
    """

    def __init__(self, waits: bool = True) -> None:
        """If `waits` is false, no key waits for the transformer, and its answers come late."""
        self._waits = waits
        self.personal = Personal(locations.personal_model())
        self._models: dict[Hashable, Model] = {}
        self._starters: dict[str, Model] = {}
        self._shared: dict[Hashable, Any] = {}
        self._transformer: Transformer | None = None
        self._listeners: list[AnswerListener] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._listeners.clear()
        for opened in (*self._models.values(), self.personal, self._transformer):
            if opened:
                opened.close()

    def model(self, path: Path) -> Model:
        """Training replaces a file, so a path gives a new model once it has been trained again."""
        key: Hashable = None
        with suppress(OSError):  # `Model` reports the fault in better words
            status = path.stat()
            key = locations.real(path), status.st_ino, status.st_mtime_ns
        if key not in self._models:
            self._models[key] = Model(path)
        return self._models[key]

    def starter(self, code: str, report: Report = silent) -> Model:
        """The starter of a language. If it must be built first, `report` hears the progress."""
        if code not in self._starters:
            self._starters[code] = self.model(ensure_starter(report, code))
        return self._starters[code]

    def reopen_starters(self) -> None:
        """Let predictors that are made later see a starter that has been built again."""
        self._starters.clear()

    def shared(self, key: Hashable, make: Callable[[], Shared]) -> Shared:
        """Make a thing once for all who ask by the same key, so that they share its caches."""
        if key not in self._shared:
            self._shared[key] = make()
        return self._shared[key]

    def transformer(self) -> Transformer | None:
        """None if none is installed."""
        if not self._transformer and installation.is_installed():
            kind = Transformer if self._waits else BackgroundTransformer
            self._transformer = kind(self.announce)
        return self._transformer

    def retry_transformer(self) -> None:
        """If it has failed or was not installed, let predictors that are made later try again."""
        if not self._transformer or self._transformer.is_closed:
            self._transformer = None
            self._shared.clear()

    def listen(self, listener: AnswerListener) -> Callable[[], None]:
        """Hear of late answers, on another thread, until the returned function is called."""
        self._listeners.append(listener)

        def stop() -> None:
            with suppress(ValueError):
                self._listeners.remove(listener)

        return stop

    def announce(self, document: Document | None) -> None:
        """Say, from any thread, that late evidence has come for a document, or for all."""
        for listener in tuple(self._listeners):
            listener(document)
