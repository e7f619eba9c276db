"""Decides where to suggest, and what is in sight. It knows nothing of D-Bus."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from ngram_tui.cli.ibus.client import Client
from ngram_tui.cli.ibus.field import Edit, Field
from ngram_tui.cli.ibus.keyboard import Key
from ngram_tui.cli.ibus.typed_lines import TypedLines
from ngram_tui.editing.background import Background
from ngram_tui.editing.keymap import key_label
from ngram_tui.editing.offers.offer import preview
from ngram_tui.predictor import Predictor
from ngram_tui.storage.files.settings import Settings

# A reset tells of a click. But GTK also sends one after a deletion, and Firefox after every key.
OWN_RESET_SECONDS = 0.1


@dataclass(frozen=True)
class Choices:
    """The input method's own options. The rest are the editor's settings."""

    candidates: bool = False
    fewest_keys: bool = False
    mend: bool = False
    terminals: bool = False
    programs: tuple[str, ...] = ()  # to suggest in, though they do not report their text
    learn: bool = False
    switch_key: str = "f8"


class View(NamedTuple):
    ghost: str = ""  # in the program's own line
    note: str = ""  # in the desktop's small window by the cursor
    candidates: tuple[tuple[str, str], ...] = ()  # each with the label of its key
    marked: int | None = None


class Engine:
    def __init__(self, predictor: Predictor, choices: Choices) -> None:
        self.predictor, self._choices = predictor, choices
        self.on_late_evidence: Callable[[], object] = lambda: None  # called on another thread
        self._learning = Background() if choices.learn else None
        self.switch_key = key_label(choices.switch_key)
        self._client = Client()
        self._field: Field | None = None
        self._is_on, self._note, self._changed_at = True, "", 0.0

    def close(self) -> None:
        self.leave()
        if self._learning:
            self._learning.wait()

    def leave(self) -> None:
        """Drop all that is known of the field."""
        field, self._field, self._note = self._field, None, ""
        if field:
            field.close()

    def serve(self, client: Client) -> None:
        """Another field has the focus, or this one has changed its purpose."""
        self.leave()
        self._client = client

    @property
    def _needs_echo(self) -> bool:
        """A program that does not report its text may be a terminal, at a prompt for a password."""
        client, choices = self._client, self._choices
        return not (choices.terminals or client.is_browser or client.program in choices.programs)

    @property
    def _may_suggest(self) -> bool:
        client = self._client
        may_echo = client.may_report_text and not client.is_terminal
        return client.is_for_prose and (may_echo or not self._needs_echo)

    def _open_field(self) -> Field | None:
        if not self._field and self._is_on and self._may_suggest:
            settings, choices = Settings.load(), self._choices
            settings = replace(
                settings,
                suggestions=True,
                strip=choices.candidates,
                fewest_keys=settings.fewest_keys or choices.fewest_keys,
                mend=settings.mend or choices.mend,
            )
            lines = TypedLines(None if self._client.is_terminal else self._learning)
            self._field = Field(
                self.predictor,
                settings,
                lines,
                self._needs_echo,
                self._client,
                self.on_late_evidence,
            )
        return self._field

    def press(self, key: Key) -> bool:
        """Return whether the program is to get the key."""
        self._note = ""
        if key.name == self._choices.switch_key and self._may_suggest:
            self.leave()
            self._is_on = not self._is_on
            state = "on" if self._is_on else f"off. {self.switch_key} turns them on"
            self._note = f"Suggestions are {state}."
            return False
        if not (field := self._open_field()):
            return True
        self.make_offer()  # a key must not act on an offer that the last one has outdated
        passes = field.press(key)
        self._changed_at = time.monotonic()
        return passes

    def hear(self, text: str, cursor: int, anchor: int) -> None:
        """Take the program's report of its text."""
        if self._field:
            self._field.hear(text, cursor, anchor)

    def reset(self) -> None:
        if self._field and time.monotonic() - self._changed_at > OWN_RESET_SECONDS:
            self._field.lose_place()

    def choose(self, slot: int) -> None:
        if self._field:
            self._field.choose(slot)

    def take_late_evidence(self) -> None:
        if self._field:
            self._field.session.take_late_evidence()

    @property
    def has_edit(self) -> bool:
        return bool(self._field and self._field.has_edit)

    @property
    def lag(self) -> int | None:
        """How many changes the program has yet to report, if it is known to report them."""
        echo = self._field and self._field.echo
        return echo.lag if echo and echo.shows_typing else None

    def take_edit(self) -> Edit | None:
        edit = self._field.take_edit() if self._field else None
        if edit:
            self._changed_at = time.monotonic()
        return edit

    def make_offer(self) -> None:
        if self._field:
            self._field.session.make_offer()

    @property
    def view(self) -> View | None:
        """None means that it is not known until `make_offer` has been called."""
        if not (field := self._field):
            return View(note=self._note)
        if field.session.is_offer_due:
            return None
        offer, view = field.offer, View()
        if offer.is_listed:
            words = [preview(each.word) for each in offer.slots]
            candidates = tuple(zip(field.session.key_labels(), words, strict=False))
            view = View(candidates=candidates, marked=offer.marked)
        if (mend := offer.for_accept_key) and mend.changes:  # it is shown whole, and has no ghost
            return view._replace(
                note=f"{field.session.keymap.label('accept')}: {mend.word.strip()}"
            )
        if self._client.drops_preedit and field.echo.shows_typing:
            return view._replace(ghost=offer.ghost + offer.after_ghost)
        on_offer = {
            "accept": None if offer.is_listed else offer.for_accept_key,
            "take_phrase": offer.longest if offer.after_ghost else None,
        }
        notes = [
            f"{field.session.keymap.label(name)}: {preview(each.word)}"
            for name, each in on_offer.items()
            if each
        ]
        return view._replace(note="   ".join(notes))
