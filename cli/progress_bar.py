"""Shows progress on standard error, if that is a terminal. The bar appears at the first report."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from ngram_tui.printable import printable
from ngram_tui.progress import Report, silent


@contextmanager
def progress() -> Iterator[Report]:
    with ExitStack() as shown:
        bars: list[Report] = []  # most commands never report, and are spared importing Rich

        def report(stage: str, done: float | None) -> None:
            if not bars:
                bars.append(shown.enter_context(_bar()))
            bars[0](stage, done)

        yield report if sys.stderr.isatty() else silent


@contextmanager
def _bar() -> Iterator[Report]:
    from rich import progress as rich
    from rich.console import Console

    with rich.Progress(
        rich.SpinnerColumn(),
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.TaskProgressColumn(),
        rich.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("")

        def report(stage: str, done: float | None) -> None:
            # The bar never reaches its end, since Rich would then stop its clock.
            bar.tasks[0].total = None if done is None else 1.001
            bar.update(task, description=printable(stage), completed=done or 0)

        yield report
