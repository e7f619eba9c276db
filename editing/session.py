"""One writer at work: the text, what is on offer, and one event when either has changed.

A screen draws a session and sends it commands. It changes nothing in it by itself.
"""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from ngram_tui.editing import digits, lists
from ngram_tui.editing.buffer import Buffer, Moment
from ngram_tui.editing.draft import Draft
from ngram_tui.editing.keymap import Keymap
from ngram_tui.editing.memory import Memory, language_of_document
from ngram_tui.editing.offer import SLOTS, SLOTS_BY_DIGIT, Offer, candidates
from ngram_tui.editing.opening import first_position
from ngram_tui.editing.typed_text import TextInput
from ngram_tui.errors import NgramError
from ngram_tui.notices import tell
from ngram_tui.predictor import Explanation, Predictor, Suggestion
from ngram_tui.predictor.document.document import Document, Position
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import TextFile
from ngram_tui.text.cursor import Cursor, is_inside_word
from ngram_tui.text.letters import lower

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
LATE_EVIDENCE_SECONDS = 0.06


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
        self.pack = predictor.packs[0]  # of the language in which the last offer was made
        self.keymap = Keymap(settings)
        self.draft = Draft(is_private, self.keymap.label)
        self._memory = Memory(settings, self.draft)
        self.offer = Offer()
        self.is_broken = False
        self._listeners: list[Callable[[], object]] = []
        self._dismissed_at: int | None = None
        self._last_input = TextInput(self.buffer, settings)
        self._passed: frozenset[str] = frozenset()  # ghosts of this word that were typed past
        self._typed_at: Moment | None = None
        self._offered_at: Moment | None = None
        self._refreshed_at = 0.0
        # Set by a screen, to have `take_late_evidence` called on its own thread.
        self.on_late_evidence: Callable[[], object] = lambda: None
        self._stop_listening = predictor.resources.listen(self._hear_answer)

    def _hear_answer(self, document: Document | None) -> None:
        if document in (None, self.buffer.document):
            self.on_late_evidence()

    def on_change(self, listener: Callable[[], object]) -> None:
        self._listeners.append(listener)

    def close(self) -> None:
        """The predictor stays open, since others may be using it."""
        self._stop_listening()
        self.draft.close()

    @property
    def buffer(self) -> Buffer:
        return self.draft.buffer

    @property
    def is_suggesting(self) -> bool:
        is_dismissed = self._dismissed_at == self.buffer.version
        return self.settings.suggestions and not (self.is_broken or is_dismissed)

    @property
    def digits_choose(self) -> bool:
        return self.settings.fewest_keys and self.offer.is_listed

    @property
    def _slots(self) -> int:
        return SLOTS_BY_DIGIT if self.settings.fewest_keys else SLOTS

    def key_labels(self) -> list[str]:
        """The key that takes each slot."""
        slots = range(1, self._slots + 1)
        return [str(n) if self.digits_choose else self.keymap.label(f"take_{n}") for n in slots]

    def refresh(self) -> None:
        if self._dismissed_at != self.buffer.version:
            self._dismissed_at = None
        marked = self.offer.marked if self._offered_at == self.buffer.moment else None
        self._offered_at, self._refreshed_at = self.buffer.moment, time.monotonic()
        offer = self._new_offer()
        self._show(offer.marking(marked) if marked else offer)

    def take_late_evidence(self) -> None:
        """Once the writer may have read an offer, it stays, and evidence serves the next key."""
        offer = self._new_offer()  # which also asks for what the evidence calls for next
        is_in_time = time.monotonic() - self._refreshed_at <= LATE_EVIDENCE_SECONDS
        if is_in_time and not self.offer.marked and self._gist(offer) != self._gist(self.offer):
            self._show(offer)

    def _gist(self, offer: Offer) -> tuple[str, str, int] | None:
        """The best word, its phrase, and how many sources had a say. More would only flicker."""
        if not (offer.chosen and (explanation := self.explain(offer.chosen))):
            return None
        return offer.chosen.word, offer.after_ghost, len(explanation.influences)

    def _show(self, offer: Offer) -> None:
        self.offer = offer
        for listener in self._listeners:
            listener()

    def _new_offer(self) -> Offer:
        buffer = self.buffer
        before, after = buffer.around_cursor
        if not self.is_suggesting or buffer.has_selection or is_inside_word(after, 0):
            return Offer()
        # A ghost shifts the text and the list covers some, which only someone typing there wants.
        is_typing = self._typed_at == buffer.moment
        has_ghost = bool(before.strip()) and (is_typing or not after.strip())
        is_listed = is_typing or buffer.cursor == buffer.document.end
        is_listed &= self.settings.strip or self.settings.fewest_keys
        is_listed &= not (self.settings.fewest_keys and digits.types_itself(before))
        try:
            self.pack = self.predictor.pack_for(
                self.predictor.query(buffer.document, buffer.cursor)
            )
            passed = self._passed if is_typing else ()
            slots = candidates(self.predictor, buffer.document, buffer.cursor, self._slots, passed)
            if not (slots and has_ghost and self._input.may_show(slots[0])):
                return Offer(slots, None, is_listed and bool(slots))
            phrase = None
            if self.settings.phrases:
                phrase = self.predictor.phrase_at(slots[0], buffer.document, buffer.cursor)
            return Offer(slots, 0, is_listed, phrase)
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

    @property
    def _input(self) -> TextInput:
        if self._last_input.buffer is not self.buffer:
            self._last_input = TextInput(self.buffer, self.settings)
        return self._last_input

    def _cursor(self) -> Cursor | None:
        """The text before the cursor, if capitals come by themselves."""
        if not self.settings.fewest_keys or self.buffer.has_selection:
            return None
        return self.predictor.query(self.buffer.document, self.buffer.cursor).cursor

    def _typed(self, passed: frozenset[str] = frozenset()) -> None:
        self._typed_at, self._passed = self.buffer.moment, passed

    @command
    def type(self, character: str) -> None:
        slot = digits.CHOOSING_DIGITS.find(character) if self.digits_choose else -1
        if chosen := self.offer.in_slot(slot):
            self._input.accept(chosen, by_digit=character)
            self._typed()
            return
        passed: frozenset[str] = frozenset()
        if (
            self.settings.fewest_keys
            and character.isalpha()
            and (ghost := self.offer.for_accept_key)
        ):
            passed = self._passed | {lower(ghost.word, self.pack.language)}
        self._input.type(character, self._cursor(), self.offer.for_accept_key)
        self._typed(passed)

    @command
    def new_line(self) -> None:
        is_list = lists.is_markdown(self.draft.file) and not self.buffer.has_selection
        self._input.new_line(self._cursor(), is_list)
        self._typed()

    @command
    def accept(self, suggestion: Suggestion | None) -> None:
        if suggestion:
            self._input.accept(suggestion)
            self._typed()

    @command
    def delete(self, start: Position, end: Position, run: str | None = None) -> None:
        """The selection if there is one, or else a range. Backspace first takes back a capital."""
        self._input.delete(start, end, run)
        self._typed()

    @command
    def paste(self, text: str) -> None:
        self.draft.paste(text)

    @command
    def edit(self, change: Callable[..., Result], *arguments: Any) -> Result:
        """Move, undo, search and the like: any function of the buffer."""
        return change(self.buffer, *arguments)

    @command
    def dismiss(self) -> None:
        self._dismissed_at = self.buffer.version

    def mark(self, slot: int) -> None:
        self._show(self.offer.marking(slot))

    def mark_next(self, step: int) -> None:
        self.mark(min(step, 0) if self.offer.marked is None else self.offer.marked + step)

    @command
    def open(
        self, file: TextFile, text: str, is_start: bool = False, line: int | None = None
    ) -> None:
        self.draft.open(file, text, is_start)
        if not self.draft.is_changed:
            self.buffer.move(first_position(self.draft.file.name, self.buffer.lines, line))
        self._dismissed_at = self._typed_at = self._offered_at = None
        if self.draft.file.path and not (is_start and self.draft.file.path == file.path):
            self._switch_to(language_of_document(self.settings, self.draft.file.path))
        self._remember_file()
        if self.draft.has_secrets:
            tell(f"{self.draft.file.name} looks like a file of secrets, so private mode is on.")

    @command
    def save(self, file: TextFile, overwrite: bool = False) -> None:
        self.draft.save(file, overwrite)
        self._remember_file()
        if not (self.draft.is_private or self.settings.told_of_learning):
            self._memory.keep(told_of_learning=True)
            tell(
                "Saving also learns the paragraphs that you wrote, into "
                f"{locations.personal_model()}, which only you can read. "
                f"{self.keymap.label('private')} turns this off."
            )

    @command
    def toggle_private(self) -> None:
        self.draft.toggle_private()
        is_private = self.draft.is_private
        tell("Private: nothing is written but the document." if is_private else "Learning again.")

    def change_own_words(self, work: Callable[..., object], *arguments: object) -> bool:
        """In the background. False if private mode forbids it."""
        if self.draft.is_private:
            tell(f"Private mode stores nothing. {self.keymap.label('private')} leaves it.")
        else:
            self.draft.learning.later(work, *arguments)
        return not self.draft.is_private

    @command
    def forget(self, word: str) -> None:
        from ngram_tui.predictor.personal.learning import forget

        if self.change_own_words(forget, word):
            self.predictor.resources.personal.hide(word)

    @command
    def use(self, predictor: Predictor) -> None:
        """Write with another model or method. Only a trial of the demo is not remembered."""
        is_same_model = predictor.options.model == self.predictor.options.model
        self._take(predictor)
        if (path := predictor.options.model) == locations.demo_model():
            return
        self._memory.keep(method=predictor.options.method or "")
        if not is_same_model:
            self._memory.keep_model(path)

    def _take(self, predictor: Predictor) -> None:
        self.predictor, self.pack, self.is_broken = predictor, predictor.packs[0], False

    @property
    def language(self) -> str:
        """As chosen, such as "en,de"; empty for the model's own."""
        return self.predictor.options.language

    @command
    def use_language(self, predictor: Predictor) -> None:
        """One from `Predictor.with_options`, which may take too long to wait for."""
        self._take(predictor)
        self._remember_file()

    def _switch_to(self, language: str) -> None:
        try:
            if language != self.language:
                self._take(self.predictor.with_options(language=language))
        except NgramError as error:
            tell(str(error), is_fault=True)

    @command
    def change_settings(self, /, **changes: object) -> None:
        self._memory.keep(**changes)
        if "allow_profanity" in changes:
            self._take(self.predictor.with_options(allow_profanity=self.settings.allow_profanity))
        if "accept_key" in changes:
            self.keymap = Keymap(self.settings)
        if "neural" in changes:
            self.predictor.resources.retry_transformer()
            self._take(self.predictor.with_options(neural=self.settings.neural))

    def _remember_file(self) -> None:
        is_trial = self.predictor.options.model == locations.demo_model()
        self._memory.keep_file(None if is_trial else self.language)
