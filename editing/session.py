"""One writer at work: the text, what is on offer, and one event when either has changed.

A screen draws a session and sends it commands. It changes nothing in it by itself.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from ngram_tui.editing import spacing
from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.draft import Draft
from ngram_tui.editing.key_names import ACCEPT_KEYS
from ngram_tui.editing.offer import Offer, make_offer
from ngram_tui.errors import NgramError
from ngram_tui.notices import tell
from ngram_tui.predictor import Explanation, Predictor, Suggestion
from ngram_tui.predictor.document import Position
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.locations import real
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import TextFile
from ngram_tui.text.cursor import is_inside_word

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
LATE_EVIDENCE_SECONDS = 0.06
Moment = tuple[int, Position]  # a version of the text, and the cursor in it


def command(
    work: "Callable[Concatenate[Session, Arguments], Result]",
) -> "Callable[Concatenate[Session, Arguments], Result]":
    """After a command the offer is made afresh, and the listeners hear of it."""

    @wraps(work)
    def run(session: "Session", /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        result = work(session, *arguments, **named)
        session.refresh()
        return result

    return run


class Session:
    def __init__(self, predictor: Predictor, settings: Settings, is_private: bool = False) -> None:
        self.predictor, self.settings = predictor, settings
        self.draft = Draft(is_private)
        self.offer = Offer()
        self.is_broken = False
        self._listeners: list[Callable[[], object]] = []
        self._dismissed_at: int | None = None
        self._spaced_at: Moment | None = None
        self._typed_at: Moment | None = None
        self._offered_at: Moment | None = None
        self._refreshed_at = 0.0
        # Set by a screen, to have `take_late_evidence` called on its own thread.
        self.on_late_evidence: Callable[[], object] = lambda: None
        self._listen_to(predictor)

    def _listen_to(self, predictor: Predictor) -> None:
        predictor.resources.on_late_answer = lambda: self.on_late_evidence()

    def on_change(self, listener: Callable[[], object]) -> None:
        self._listeners.append(listener)

    def close(self) -> None:
        self.draft.close()
        self.predictor.close()

    @property
    def buffer(self) -> Buffer:
        return self.draft.buffer

    @property
    def _now(self) -> Moment:
        return self.buffer.version, self.buffer.cursor

    @property
    def is_suggesting(self) -> bool:
        is_dismissed = self._dismissed_at == self.buffer.version
        return self.settings.suggestions and not (self.is_broken or is_dismissed)

    @property
    def accept_key(self) -> str:
        return self.settings.accept_key if self.settings.accept_key in ACCEPT_KEYS else "tab"

    def refresh(self) -> None:
        if self._dismissed_at != self.buffer.version:
            self._dismissed_at = None
        selected = self.offer.selected if self._offered_at == self._now else 0
        self._offered_at, self._refreshed_at = self._now, time.monotonic()
        self._show(replace(self._new_offer(), selected=selected))

    def take_late_evidence(self) -> None:
        """Once the writer may have read an offer, it stays, and evidence serves the next key."""
        offer = self._new_offer()  # which also asks for what the evidence calls for next
        is_in_time = time.monotonic() - self._refreshed_at <= LATE_EVIDENCE_SECONDS
        if is_in_time and not self.offer.selected and offer != self.offer:
            self._show(offer)

    def _show(self, offer: Offer) -> None:
        self.offer = offer
        for listener in self._listeners:
            listener()

    def _new_offer(self) -> Offer:
        buffer = self.buffer
        before, after = buffer.around_cursor
        if not self.is_suggesting or buffer.has_selection or is_inside_word(after, 0):
            return Offer()
        # In mid-line a ghost shifts the text, which only someone typing there wants.
        with_ghost = bool(before.strip()) and (not after.strip() or self._typed_at == self._now)
        try:
            return make_offer(
                self.predictor, buffer.document, buffer.cursor, with_ghost, self.settings.phrases
            )
        except Exception as error:
            self._stop_suggesting(error)
            return Offer()

    def _stop_suggesting(self, error: Exception) -> None:
        """Whatever goes wrong with suggestions, typing and saving go on."""
        if not self.is_broken:
            self.is_broken = True
            cause = str(error) if isinstance(error, NgramError) else f"{error!r}."
            tell(f"Suggestions have stopped: {cause} You can go on typing and saving.", True)

    def explain(self, suggestion: Suggestion) -> Explanation | None:
        try:
            return suggestion.explanation
        except Exception as error:
            self._stop_suggesting(error)
            return None

    @command
    def type(self, character: str) -> None:
        is_spaced = self._spaced_at == self._now and not self.buffer.has_selection
        spacing.type_character(self.buffer, character, is_spaced)
        self._spaced_at, self._typed_at = None, self._now

    @command
    def accept(self, suggestion: Suggestion | None) -> None:
        if suggestion:
            is_spaced = spacing.accept(self.buffer, suggestion)
            self._spaced_at, self._typed_at = self._now if is_spaced else None, self._now

    @command
    def delete(self, start: Position, end: Position, run: str | None = None) -> None:
        """The selection if there is one, or else a range."""
        buffer = self.buffer
        buffer.replace(*(buffer.selection if buffer.has_selection else (start, end)), "", run)
        self._typed_at = self._now

    @command
    def paste(self, text: str) -> None:
        if text:
            self.buffer.replace(*self.buffer.selection, text)

    @command
    def edit(self, change: Callable[..., Result], *arguments: Any) -> Result:
        """Move, undo, search and the like: any function of the buffer."""
        return change(self.buffer, *arguments)

    @command
    def dismiss(self) -> None:
        self._dismissed_at = self.buffer.version

    def select(self, slot: int) -> None:
        self._show(replace(self.offer, selected=slot))

    def select_next(self, step: int) -> None:
        self._show(self.offer.stepped(step))

    @command
    def open(self, file: TextFile, text: str, is_start: bool = False) -> None:
        self.draft.open(file, text, is_start)
        if self.draft.has_secrets:
            tell(f"{self.draft.file.name} looks like a file of secrets, so private mode is on.")
        self._dismissed_at = self._spaced_at = self._typed_at = self._offered_at = None

    @command
    def save(self, file: TextFile, overwrite: bool = False) -> None:
        self.draft.save(file, overwrite)
        if not (self.draft.is_private or self.settings.told_of_learning):
            self._remember(told_of_learning=True)
            tell(
                "Saving also learns the paragraphs that you wrote, into "
                f"{locations.personal_model()}, which only you can read. F7 turns this off."
            )

    @command
    def toggle_private(self) -> None:
        self.draft.toggle_private()
        is_private = self.draft.is_private
        tell("Private: nothing is written but the document." if is_private else "Learning again.")

    @command
    def forget(self, word: str) -> None:
        from ngram_tui.predictor.personal.learning import forget

        self.predictor.resources.personal.hide(word)
        self.draft.learning.later(forget, word)

    @command
    def use(self, predictor: Predictor) -> None:
        """Write with another model or method. Only a trial of the demo is not remembered."""
        path, is_same_model = predictor.model.file.path, predictor.model is self.predictor.model
        if not is_same_model:
            self.predictor.close()
            self._listen_to(predictor)
        self.predictor, self.is_broken = predictor, False
        if path == locations.demo_model():
            return
        if is_same_model:
            self._remember(method=predictor.method.name)
        else:
            is_starter = path == locations.starter_model()
            self._remember(model="" if is_starter else str(real(path)), method="")

    @command
    def change_settings(self, /, **changes: str | bool) -> None:
        self._remember(**changes)
        if "allow_profanity" in changes:
            self.predictor.resources.allow_profanity(self.settings.allow_profanity)
        if "neural" in changes:
            self.predictor.resources.use_transformer(self.settings.neural)
            self.predictor = self.predictor.with_method(self.predictor.method.name)

    def _remember(self, **changes: str | bool) -> None:
        for name, value in changes.items():
            setattr(self.settings, name, value)
        if not self.draft.is_private:
            with suppress(OSError):  # the choice still holds for this run
                Settings.store(**changes)
