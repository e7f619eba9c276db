"""Runs a benchmark in the background, and shows its figures as they improve."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rich.text import Text
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import DataTable, Footer, Label, ProgressBar, TabbedContent, TabPane
from textual.worker import get_current_worker

from ngram_tui.editing.session import Session
from ngram_tui.errors import NgramError
from ngram_tui.notices import tell
from ngram_tui.printable import printable
from ngram_tui.storage.model.recognise import is_model
from ngram_tui.study.columns import COLUMNS, verdict
from ngram_tui.study.export import check_target, export
from ngram_tui.trainer.starters.built_in import DEMO_NOTE, ensure_demo
from ngram_tui.tui.benchmark.charts import Charts
from ngram_tui.tui.benchmark.corpus import Corpus
from ngram_tui.tui.benchmark.job import DOCUMENT, SLICE, Job, Progress
from ngram_tui.tui.benchmark.sentence import SentenceView
from ngram_tui.tui.benchmark.table import Results
from ngram_tui.tui.dialogs.page import Page
from ngram_tui.tui.dialogs.prompts import ask_path, choose

_ABOUT = (
    "Each method types the same text, which the model has not seen, one key at a time. "
    "The figures improve as it goes, and are kept when you leave."
)
# The key, the action, its word in the footer if it has one, and what it does.
_KEYS = [
    ("escape", "leave", "Back", "Back to the editor"),
    ("h", "help", "Help", "Help"),
    ("o", "unfold('orders')", "Orders", "Show every order, or only each method's best"),
    ("a", "unfold('columns')", "All columns", "Show all columns, or the main ones"),
    ("s", "sort", "Sort", "Sort by the column under the cursor"),
    ("t", "choose_text", "Text", "Choose the text"),
    ("x", "export", "Save", "Save the results as CSV, Markdown or an SVG chart"),
    ("m", "compare", "", "Compare with a second model, or stop comparing"),
    ("p", "switch('personal')", "", "Blend in what was learned from you, or leave it out"),
    ("e", "switch('count_ends')", "", "Count sentence ends and unknowns as predictions, or not"),
    ("c", "cancel", "", "Cancel the run"),
    ("r", "restart", "", "Run again"),
]


class BenchmarkScreen(Screen[None]):
    BINDINGS = [
        *(Binding(key, action, word, show=bool(word)) for key, action, word, _ in _KEYS),
        Binding("f1", "help", show=False),
        Binding("f9", "leave", show=False),
        *(Binding(str(tab), f"show('tab-{tab}')", show=False) for tab in range(1, 5)),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.model = session, session.offers.pack.model
        self._uses_demo = self.model.info.starter
        self._has_slice = self._uses_demo or bool(self.model.file.held_out("test"))
        self._job = Job(SLICE if self._has_slice or not session.buffer.words else DOCUMENT)
        self._run, self._title = 0, ""
        self._may_run = threading.Event()  # cleared while the writer is back in the editor

    def _model_path(self) -> Path:
        return ensure_demo() if self._uses_demo else self.model.file.path

    def compose(self) -> ComposeResult:
        yield Label(id="status", expand=True)
        yield ProgressBar(1, show_eta=False)
        with TabbedContent():
            yield TabPane(
                "1 Results", Label(id="answer"), Results(), Label(id="meaning"), id="tab-1"
            )
            yield TabPane("2 Charts", Charts(), id="tab-2")
            yield TabPane("3 Word by word", SentenceView(), id="tab-3")
            yield TabPane("4 Corpus", Corpus(self._model_path), id="tab-4")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Results))
        self.action_restart()

    def on_screen_resume(self) -> None:
        if self.is_active:
            self._may_run.set()

    def on_unmount(self) -> None:
        self._run += 1
        self._may_run.set()

    async def action_leave(self) -> None:
        self._may_run.clear()
        self.app.pop_screen()

    def commands(self) -> Iterator[SystemCommand]:
        for key, action, _, title in _KEYS:
            yield SystemCommand(title, key.capitalize(), partial(self.run_action, action))

    def action_help(self) -> None:
        keys = [(key.capitalize(), title) for key, _, _, title in _KEYS]
        keys += [
            ("1 to 4", "Choose a tab"),
            ("Left, Right", "On tab 3, turn to another sentence"),
            ("Enter", "Follow the row under the cursor word by word"),
        ]
        sections = [
            ("Keys", keys),
            ("Columns", [(each.heading, each.meaning) for each in COLUMNS[2:]]),
        ]
        self.app.push_screen(Page("The benchmark", _ABOUT, sections, ["f1", "h"]))

    def _say(self, title: str) -> None:
        self._title = title
        note = f"\n{DEMO_NOTE}" if self._uses_demo else ""
        self.query_one("#status", Label).update(
            Text.assemble(("Benchmark  ", "bold"), printable(title), (note, "dim"))
        )

    def action_restart(self) -> None:
        self._run += 1
        self._show(self._run, Progress("Preparing…"))
        session = self._session
        arguments = "\n".join(session.buffer.lines), session.predictor.options.neural
        work = partial(self._work, self._run, self._job, *arguments)
        self.run_worker(work, group="benchmark", exclusive=True, thread=True)

    def _work(self, run: int, job: Job, document: str, is_neural: bool) -> None:
        try:
            for progress in job.run(self._model_path(), document, is_neural):
                if progress:
                    self.call_later(self._show, run, progress)
                self._may_run.wait()
                if run != self._run or get_current_worker().is_cancelled:
                    return
        except (NgramError, OSError) as error:
            self.call_later(
                self._show, run, Progress(f"{error} (T chooses the text, M the second model.)")
            )

    def _show(self, run: int, progress: Progress) -> None:
        if run != self._run:
            return
        self._say(progress.title)
        self.query_one(ProgressBar).update(progress=progress.done)
        self.query_one(SentenceView).benchmark = progress.benchmark
        self.query_one(Results).show(progress.figures or [])
        self.query_one("#answer", Label).update(printable(verdict(progress.figures or [])))
        self._update_tab()

    def on_data_table_cell_highlighted(self) -> None:
        if column := self.query_one(Results).column:
            meaning = Text.assemble((f"{column.heading}  ", "bold"), column.meaning)
            self.query_one("#meaning", Label).update(meaning)

    def _update_tab(self) -> None:
        results, active = self.query_one(Results), self.query_one(TabbedContent).active
        if active == "tab-2":
            self.query_one(Charts).show(results.figures)
        elif active == "tab-3":
            self.query_one(SentenceView).show(results.chosen)
        elif active == "tab-4":
            self.query_one(Corpus).start()

    def on_tabbed_content_tab_activated(self, event: TabbedContent.TabActivated) -> None:
        next(child for child in event.pane.children if child.can_focus).focus()
        self._update_tab()

    def on_data_table_cell_selected(self, _: DataTable.CellSelected) -> None:
        self.action_show("tab-3")

    def action_show(self, tab: str) -> None:
        if (tabs := self.query_one(TabbedContent)).active != tab:
            self.set_focus(None)
            tabs.active = tab

    def action_unfold(self, what: str) -> None:
        results = self.query_one(Results)
        results.shows_orders ^= what == "orders"
        results.shows_columns ^= what == "columns"
        results.show()
        self.action_show("tab-1")

    def action_sort(self) -> None:
        results = self.query_one(Results)
        results.sort_by(results.column)

    def action_cancel(self) -> None:
        if self.workers.cancel_group(self, "benchmark"):
            self._run += 1
            self._say(f"Cancelled: {self._title}")

    def action_export(self) -> None:
        def save(path: Path) -> None:
            try:
                export(path, self._title, self.query_one(Results).figures)
                tell(f"Saved {path}.")
            except NgramError as error:
                tell(str(error), is_fault=True)

        if self.query_one(Results).figures:
            ask_path(
                self.app,
                "Save as which .csv, .md or .svg file?",
                save,
                "benchmark.csv",
                check=check_target,
            )
        else:
            tell("There are no results yet.")

    def _change(self, **changes: Any) -> None:
        self._job = replace(self._job, **changes)
        self.action_restart()

    def action_switch(self, option: str) -> None:
        self._change(**{option: not getattr(self._job, option)})

    def action_choose_text(self) -> None:
        from_file = partial(
            ask_path, self.app, "Which text file?", lambda path: self._change(text=path)
        )
        choices: dict[str, Callable[[], object]] = {}
        if self._has_slice:
            choices["Test slice of the model"] = partial(self._change, text=SLICE)
        choices |= {"Open document": partial(self._change, text=DOCUMENT), "File…": from_file}
        choose(self.app, "Score the methods on which text?", choices)

    def action_compare(self) -> None:
        if self._job.second_model:
            self._change(second_model=None)
        else:
            recent = self._session.settings.recent_models
            question = "Compare with which model?"
            ask_path(
                self.app,
                question,
                lambda path: self._change(second_model=path),
                "",
                recent,
                is_model,
            )
