"""What the editor writes besides the document: recovery copies and the personal model."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from ngram_tui.errors import NgramError
from ngram_tui.predictor.personal.model import Personal
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.recovery import Recovery
from ngram_tui.storage.files.text_file import TextFile


class Safekeeping:
    """One background thread does the writing, in order, so that no key waits for the disk."""

    def __init__(self, on_fault: Callable[[str], None]) -> None:
        self._on_fault = on_fault
        self._recovery = Recovery()
        self._thread = ThreadPoolExecutor(1)
        self._reported: set[str] = set()

    def _later(self, chore: Callable[[], object]) -> Future[None]:
        def attempt() -> None:
            try:
                chore()
            except (NgramError, OSError) as error:
                if str(error) not in self._reported:
                    self._reported.add(str(error))
                    self._on_fault(str(error))

        return self._thread.submit(attempt)

    def wait(self) -> None:
        self._later(lambda: None).result()

    def adopt(self, copy: Path) -> tuple[TextFile, str] | None:
        self.wait()
        return self._recovery.adopt(copy)

    def keep(self, file: TextFile, text: str) -> None:
        self._later(lambda: self._recovery.keep(file, text))

    def discard(self) -> None:
        self._later(self._recovery.discard)

    def learn(self, path: Path, now: list[str], before: list[str], old_path: Path | None) -> None:
        def chore() -> None:
            with closing(Personal(locations.personal_model())) as personal:
                personal.learn(
                    str(path.resolve()), now, before, str(old_path.resolve()) if old_path else ""
                )

        self._later(chore)
