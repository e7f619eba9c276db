"""What a process opens once, however many writers or text fields it serves."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ngram_tui.predictor.document.document import Document
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.models.starter import ensure_starter
from ngram_tui.predictor.neural import installation
from ngram_tui.predictor.neural.background import BackgroundTransformer
from ngram_tui.predictor.neural.transformer import AnswerListener, Transformer
from ngram_tui.predictor.neural.tree import TokenTree
from ngram_tui.predictor.personal.model import Personal
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files import locations

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

Shared = TypeVar("Shared")


class Resources:
    """The model files, the personal model and one transformer process.

    Each is opened when it is first asked for. Whoever makes this object closes it. Use it, and the
    predictors that share it, from one thread at a time.
    """

    def __init__(self, waits: bool = True) -> None:
        """If `waits` is false, no key waits for the transformer, and its answers come late."""
        self.waits = waits
        self.personal = Personal(locations.personal_model())
        self._models: dict[Hashable, Model] = {}
        self._starters: dict[str, Model] = {}
        self._shared: dict[Hashable, Any] = {}
        self._transformer: Transformer | None = None
        self._listeners: list[AnswerListener] = []
        self._thread: ThreadPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._listeners.clear()
        if self._transformer:
            self._transformer.close()
        if self._thread:  # its work reads the models
            self._thread.shutdown(cancel_futures=True)
        for model in self._models.values():
            model.close()
        self.personal.close()

    def in_background(self, work: Callable[[], Shared]) -> "Future[Shared]":
        """Do slow work on one thread, in the order in which it is asked for."""
        from concurrent.futures import ThreadPoolExecutor

        self._thread = self._thread or ThreadPoolExecutor(1)
        return self._thread.submit(work)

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
            kind = Transformer if self.waits else BackgroundTransformer
            self._transformer = kind(self.announce)
        return self._transformer

    def token_tree(self) -> TokenTree | None:
        """The transformer's readings of the sentences that are mended. Use it from one thread."""
        transformer = self.transformer()
        return self.shared(TokenTree, lambda: TokenTree(transformer)) if transformer else None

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
