"""Runs a benchmark in the background, and shows its figures as they improve."""

import time
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen
from textual.widgets import DataTable, Footer, Label, ProgressBar, TabbedContent, TabPane
from textual.worker import get_current_worker

from ngram_tui.errors import NgramError
from ngram_tui.predictor import Predictor
from ngram_tui.printable import printable
from ngram_tui.storage.files.decoding import read_text
from ngram_tui.study.evaluation import Benchmark, Figures, test_slice, trials
from ngram_tui.trainer.starters.built_in import DEMO_NOTE, ensure_demo
from ngram_tui.tui.benchmark.charts import Charts
from ngram_tui.tui.benchmark.corpus import Corpus
from ngram_tui.tui.benchmark.sentence import Sentence
from ngram_tui.tui.benchmark.table import Results
from ngram_tui.tui.dialogs.prompts import ask_path, choose

_WORDS = 10_000
_SECONDS_BETWEEN_UPDATES = 0.5
_SLICE, _DOCUMENT = "the test slice", "the open document"


@dataclass(frozen=True)
class Job:
    text: str | Path = _SLICE
    rival: Path | None = None
    personal: bool = False
    count_ends: bool = False


class BenchmarkScreen(Screen[None]):
    BINDINGS = [
        Binding("escape,f9", "dismiss", "Back"),
        Binding("t", "choose_text", "Text"),
        Binding("m", "compare", "Compare"),
        Binding("s", "sort", "Sort"),
        Binding("p", "switch('personal')", "Personal"),
        Binding("e", "switch('count_ends')", "Count ends"),
        Binding("c", "cancel", "Cancel"),
        Binding("r", "restart", "Rerun"),
        *(Binding(str(tab), f"show('tab-{tab}')", show=False) for tab in range(1, 5)),
    ]

    @dataclass
    class Advanced(Message):
        run: int
        status: str
        done: float = 0
        benchmark: Benchmark | None = None
        figures: list[Figures] | None = None

    def __init__(self, predictor: Predictor, document: str) -> None:
        super().__init__()
        self._predictor, self._document = predictor, document
        self._uses_demo = predictor.model.info.starter
        has_slice = self._uses_demo or predictor.model.file.held_out("test")
        self._job = Job(_SLICE if has_slice or not document.strip() else _DOCUMENT)
        self._run = 0
        self._status = ""

    def _model(self) -> Path:
        return ensure_demo() if self._uses_demo else self._predictor.model.file.path

    def compose(self) -> ComposeResult:
        yield Label(id="status", expand=True)
        yield ProgressBar(1, show_eta=False)
        with TabbedContent():
            yield TabPane("1 Table", Results(), id="tab-1")
            yield TabPane("2 Charts", Charts(), id="tab-2")
            yield TabPane("3 Word by word", Sentence(), id="tab-3")
            yield TabPane("4 Corpus", Corpus(self._model), id="tab-4")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Results))
        self.action_restart()

    def _say(self, status: str) -> None:
        self._status = status
        note = f"\n{DEMO_NOTE}" if self._uses_demo else ""
        self.query_one("#status", Label).update(
            Text.assemble(("Benchmark  ", "bold"), printable(status), note)
        )

    def action_restart(self) -> None:
        self._run += 1
        self._say("Preparing…")
        self.query_one(Results).show([])
        work = partial(self._work, self._run, self._job)
        self.run_worker(work, group="benchmark", exclusive=True, thread=True)

    def _work(self, run: int, job: Job) -> None:
        is_neural = self._predictor.resources.options.neural
        try:
            with ExitStack() as opened:
                predictors = [
                    opened.enter_context(Predictor(path, personal=job.personal, neural=is_neural))
                    for path in (self._model(), *filter(None, [job.rival]))
                ]
                self._measure(run, job, predictors)
        except (NgramError, OSError) as error:
            self.post_message(
                self.Advanced(run, f"{error} (T chooses the text, M the second model.)")
            )

    def _measure(self, run: int, job: Job, predictors: list[Predictor]) -> None:
        if isinstance(job.text, Path):
            documents = read_text(job.text).split("\n")
        else:
            documents = [self._document] if job.text == _DOCUMENT else test_slice(predictors[0])
        wanted = [trial for each in predictors for trial in trials(each, count_ends=job.count_ends)]
        benchmark = Benchmark(wanted, str(job.text), documents, _WORDS, job.count_ends)
        extras = (
            ", with your personal model" * job.personal
            + ", counting ends and unknowns" * job.count_ends
        )
        worker, shown_at = get_current_worker(), 0.0
        for done in benchmark.run():
            if worker.is_cancelled:
                return
            if done >= 1 or time.monotonic() - shown_at > _SECONDS_BETWEEN_UPDATES:
                figures = [trial.figures() for trial in wanted]
                progress = f"{len(wanted[-1].typed):,} of {len(benchmark.places):,}"
                status = f"{progress} words of {job.text}{extras}. ± is a 95% interval."
                self.post_message(self.Advanced(run, status, done, benchmark, figures))
                shown_at = time.monotonic()

    def on_benchmark_screen_advanced(self, message: Advanced) -> None:
        if message.run == self._run:
            self._say(message.status)
            self.query_one(ProgressBar).update(progress=message.done)
            self.query_one(Sentence).benchmark = message.benchmark
            self.query_one(Results).show(message.figures or [])
            self._update_tab()

    def _update_tab(self) -> None:
        results, active = self.query_one(Results), self.query_one(TabbedContent).active
        if active == "tab-2":
            self.query_one(Charts).show(results.figures)
        elif active == "tab-3":
            self.query_one(Sentence).show(results.chosen)
        elif active == "tab-4":
            self.query_one(Corpus).start()

    def on_tabbed_content_tab_activated(self, event: TabbedContent.TabActivated) -> None:
        event.pane.children[0].focus()
        self._update_tab()

    def on_data_table_row_selected(self, _: DataTable.RowSelected) -> None:
        self.action_show("tab-3")

    def action_show(self, tab: str) -> None:
        self.set_focus(None)
        self.query_one(TabbedContent).active = tab

    def action_sort(self) -> None:
        self.query_one(Results).sort_by_next()

    def action_cancel(self) -> None:
        if self.workers.cancel_group(self, "benchmark"):
            self._run += 1
            self._say(f"Cancelled at {self._status}")

    def _change(self, **changes: Any) -> None:
        self._job = replace(self._job, **changes)
        self.action_restart()

    def action_switch(self, option: str) -> None:
        self._change(**{option: not getattr(self._job, option)})

    def action_choose_text(self) -> None:
        from_file = partial(
            ask_path, self.app, "Which text file?", lambda path: self._change(text=path)
        )
        choose(
            self.app,
            "Score the methods on which text?",
            {
                "Test slice of the model": partial(self._change, text=_SLICE),
                "Open document": partial(self._change, text=_DOCUMENT),
                "File…": from_file,
            },
        )

    def action_compare(self) -> None:
        if self._job.rival:
            self._change(rival=None)
        else:
            ask_path(self.app, "Compare with which model?", lambda path: self._change(rival=path))
