"""The writer's own words: learned ones, added ones and snippets."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Label, OptionList

from ngram_tui.editing.offers.offer import preview
from ngram_tui.editing.session import Session
from ngram_tui.notices import tell
from ngram_tui.predictor.personal import learning, own_words
from ngram_tui.predictor.personal.model import Personal
from ngram_tui.storage.files import locations
from ngram_tui.tui.dialogs.prompts import ask, ask_path, choose
from ngram_tui.tui.fields import type_into
from ngram_tui.tui.lines import fitted

SNIPPET, ADDED, LEARNED = "snippet", "added", "learned"
_MOST_ROWS = 200


class OwnWord(NamedTuple):
    name: str
    kind: str
    detail: str


def _entries() -> list[OwnWord]:
    with closing(Personal(locations.personal_model())) as personal:
        personal.refresh()
        return [
            *(
                OwnWord(name, SNIPPET, preview(text))
                for name, text in personal.file.snippets.items()
            ),
            *(OwnWord(spelling, ADDED, "") for spelling in personal.file.added().values()),
            *(OwnWord(word, LEARNED, f"{count:,}×") for word, count in personal.words()),
        ]


def _allow(word: str) -> None:
    tell(
        f"{word} may be suggested again." if learning.allow(word) else f"{word} was not forgotten."
    )


def _free_name(session: Session) -> Callable[[str], None]:
    personal = session.predictor.resources.personal
    personal.refresh()
    return partial(own_words.check_snippet_name, taken=personal.file.snippets)


def make_snippet(app: App[Any], session: Session) -> None:
    text = session.buffer.text(*session.buffer.selection)

    def keep(name: str) -> None:
        own_words.set_snippet(name, text)
        tell(f"Type {name} to be offered that text.")

    if text:
        question = f"A short name for “{preview(text)}”?"
        ask(app, question, partial(session.change_own_words, keep), check=_free_name(session))
    else:
        tell("Select the snippet's text first.")


def learn_folder(screen: ModalScreen[None], session: Session, folder: Path, *senders: str) -> None:
    """Called in the background. If the folder holds chats, `screen` asks whose words to take."""
    from ngram_tui.predictor.personal.earlier_writing import learn_sources
    from ngram_tui.text.sources.options import ReadOptions
    from ngram_tui.text.sources.senders import SeveralSendersError

    try:
        tell(" ".join(learn_sources([str(folder)], ReadOptions(senders=senders))))
    except SeveralSendersError as error:
        again = partial(session.change_own_words, learn_folder, screen, session, folder)
        choices: dict[str, Callable[[], object]] = {
            label: partial(again, sender) for sender, label in error.choices.items()
        }
        # If the screen has closed, a dialog would interrupt the writing.
        if not screen.call_later(lambda: choose(screen.app, "Which sender are you?", choices)):
            raise


class WordsScreen(ModalScreen[None]):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._search = Input(placeholder="Search", compact=True)
        self._list = OptionList(compact=True)
        self._count = Label("Reading…", classes="hint")
        self._all: list[OwnWord] = []
        self.shown: list[OwnWord] = []

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as page:
            page.border_title, page.border_subtitle = (
                "Your words",
                "↑ ↓ choose · Enter acts · Esc closes",
            )
            yield self._search
            yield self._list
            yield self._count

    def on_mount(self) -> None:
        self.set_focus(self._search)

    def on_screen_resume(self) -> None:
        self._reload()

    def _reload(self) -> None:
        """Read the list again, once any change that is still being written has been stored."""
        self._session.draft.learning.later(lambda: self.call_later(self._loaded, _entries()))

    def _loaded(self, entries: list[OwnWord]) -> None:
        self._all = entries
        self._filter()

    def on_input_changed(self) -> None:
        self._filter()

    def _filter(self) -> None:
        sought = self._search.value.strip().lower()
        found = [each for each in self._all if sought in f"{each.name} {each.detail}".lower()]
        self.shown = sorted(found, key=lambda each: each.name.lower() != sought)[:_MOST_ROWS]
        self._list.set_options(
            Text.assemble(fitted(name, 22), (f" {kind:8}", "dim"), fitted(detail, 32), no_wrap=True)
            for name, kind, detail in self.shown
        )
        self._list.highlighted = 0 if self.shown else None
        self._count.update(
            f"{len(found):,} of {len(self._all):,}. Enter also adds, un-forgets and learns."
        )

    async def take(self, event: events.Key | events.Paste) -> bool:
        key = event.key if isinstance(event, events.Key) else ""
        if key == "escape":
            self.dismiss()
            self._session.refresh()
        elif key == "enter":
            self._offer_actions()
        elif key in ("up", "down"):
            (self._list.action_cursor_up if key == "up" else self._list.action_cursor_down)()
        elif type_into(self._search, event):
            self._filter()
        else:
            return False
        return True

    def on_option_list_option_selected(self) -> None:
        self._offer_actions()

    def _change(self, work: Callable[..., object], *arguments: object) -> None:
        if self._session.change_own_words(work, *arguments):
            self._reload()

    def _offer_actions(self) -> None:
        app, typed, change = self.app, self._search.value.strip(), self._change
        place = self._list.highlighted

        def snippet(name: str) -> None:
            ask(app, f"What does “{name}” expand to?", partial(change, own_words.set_snippet, name))

        choices: dict[str, Callable[[], object]] = {
            "Add a word…": lambda: ask(
                app,
                "Add which word?",
                lambda w: change(own_words.add, [w]),
                typed,
                own_words.check_words,
            ),
            "New snippet…": lambda: ask(
                app, "The snippet's name?", snippet, typed, _free_name(self._session)
            ),
        }
        if place is not None and place < len(self.shown):
            name, kind, _ = self.shown[place]
            choices[f"Remove “{preview(name)}”" + " and never suggest it" * (kind == LEARNED)] = {
                SNIPPET: partial(change, own_words.remove_snippet, name),
                ADDED: partial(change, own_words.remove, [name]),
                LEARNED: partial(change, learning.forget, name),
            }[kind]
        choices |= {
            "Un-forget a word…": lambda: ask(
                app, "Allow which word again?", partial(change, _allow), typed
            ),
            "Learn from a folder…": lambda: ask_path(
                app, "Learn from where?", partial(change, learn_folder, self, self._session)
            ),
        }
        choose(app, "Your words", choices)
