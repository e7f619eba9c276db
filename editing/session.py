"""One writer at work: the text, what is on offer, and one event when either has changed.

A screen draws a session and sends it commands. It changes nothing in it by itself.
"""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.composing import digits, lists
from ngram_tui.editing.composing.composer import Composer
from ngram_tui.editing.composing.proof_actions import act_on_proofs
from ngram_tui.editing.draft import Draft
from ngram_tui.editing.keymap import Keymap
from ngram_tui.editing.offers.field import Display
from ngram_tui.editing.offers.offer import SLOTS, SLOTS_BY_DIGIT, Offer
from ngram_tui.editing.offers.offer_maker import OfferMaker
from ngram_tui.editing.opening import first_position
from ngram_tui.editing.saved_choices import SavedChoices, language_of_document
from ngram_tui.errors import NgramError
from ngram_tui.notices import tell
from ngram_tui.predictor import Predictor, Suggestion
from ngram_tui.predictor.document.document import Position
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import TextFile

if TYPE_CHECKING:
    from ngram_tui.editing.speech.speaker import Speaker

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
# These settings are options of the predictor too.
_PREDICTOR_SETTINGS = {"allow_profanity", "neural", "typing", "keyboard"}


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
        self.settings, self.keymap = settings, Keymap(settings)
        self.draft = Draft(is_private, self.keymap.advice)
        # Set by a screen, to have `take_late_evidence` called on its own thread.
        self.on_late_evidence: Callable[[], object] = lambda: None
        self.offers = OfferMaker(predictor, lambda: self.on_late_evidence())
        self._proofreads = False
        self._hidden = Offer()  # what Esc has hidden, for as long as nothing else has happened
        self._choices = SavedChoices(settings, self.draft)
        self._composer = Composer(self.buffer, settings, self.offers)
        self._listeners: list[Callable[[], object]] = []

    def on_change(self, listener: Callable[[], object]) -> None:
        self._listeners.append(listener)

    def close(self) -> None:
        """The predictor stays open, since others may be using it."""
        if "speaker" in vars(self):
            self.speaker.close()
        self.offers.close()
        self.draft.close()

    @cached_property
    def speaker(self) -> "Speaker":
        from ngram_tui.editing.speech.speaker import Speaker

        return Speaker(self.settings.speech_command)

    @property
    def buffer(self) -> Buffer:
        return self.draft.buffer

    @property
    def composer(self) -> Composer:
        """Each text that is opened has a new buffer, and so gets a new composer."""
        if self._composer.buffer is not self.buffer:
            self._composer = Composer(self.buffer, self.settings, self.offers)
        return self._composer

    @property
    def predictor(self) -> Predictor:
        return self.offers.predictor

    @property
    def offer(self) -> Offer:
        return self.offers.offer

    @property
    def is_suggesting(self) -> bool:
        return self.settings.suggestions and not self.offers.is_silent(self.buffer)

    @property
    def digits_choose(self) -> bool:
        return (self.settings.fewest_keys or self.is_changing_word) and self.offer.is_listed

    @property
    def is_changing_word(self) -> bool:
        return self.composer.word_change.is_active

    @property
    def _slots(self) -> int:
        return SLOTS_BY_DIGIT if self.settings.fewest_keys else SLOTS

    def key_labels(self) -> list[str]:
        """The key that takes each slot."""
        slots = range(1, self._slots + 1)
        return [str(n) if self.digits_choose else self.keymap.label(f"take_{n}") for n in slots]

    def refresh(self) -> None:
        settings, self._hidden = self.settings, Offer()
        has_strip = settings.strip
        if settings.fewest_keys or self.is_changing_word:
            # Digits choose from the strip, so it must not show in a number.
            has_strip = not digits.types_itself(self.buffer.around_cursor[0])
        slots = self._slots if settings.suggestions else 0
        display = Display(
            slots,
            settings.phrases,
            has_strip,
            may_be_ghost=self.composer.input.may_show,
            proofreads=self._proofreads,
            for_selection=self.composer.word_change.readings,
        )
        self.buffer.document.fences.read_as_markdown(lists.is_markdown(self.draft.file))
        self.offers.refresh(self.buffer, display)
        self._announce()

    @command
    def start_proofreading(self) -> None:
        """For a front end that can show a mend. It also loads what corrections need."""
        self._proofreads = True
        list(self.predictor.warm_up())

    def take_late_evidence(self) -> None:
        seen, has_changed = self.offer, self.offers.late.take_evidence()
        if self.offers.is_proofreading and act_on_proofs(self.composer):
            self.refresh()
            self.offers.late.note_unseen(Offer() if seen.is_proofread else seen)
        elif has_changed:
            self._announce()

    def _announce(self) -> None:
        for listener in self._listeners:
            listener()

    @command
    def type(self, character: str) -> None:
        slot = digits.CHOOSING_DIGITS.find(character) if self.digits_choose else -1
        if chosen := self.offer.in_slot(slot):
            self.composer.accept(chosen, by_digit=character)
        else:
            self.composer.type(character)

    @command
    def new_line(self) -> None:
        self.composer.new_line(lists.is_markdown(self.draft.file))

    @command
    def accept(self, suggestion: Suggestion | None) -> None:
        if suggestion:
            self.composer.accept(suggestion)

    @command
    def change_word(self) -> None:
        """Go back a word. Once it is replaced, the cursor returns."""
        self.composer.word_change.step_back(self._slots)

    @command
    def delete(self, start: Position, end: Position, run: str | None = None) -> None:
        """The selection if there is one, or else a range. Backspace first takes back a capital."""
        self.composer.delete(start, end, run)

    @command
    def paste(self, text: str) -> None:
        self.draft.paste(text)

    @command
    def edit(self, change: Callable[..., Result], *arguments: Any) -> Result:
        """Move, undo, search and the like: any function of the buffer."""
        return change(self.buffer, *arguments)

    def dismiss(self) -> None:
        shown = self.offer
        self.composer.dismiss()
        self.refresh()
        self._hidden = shown

    def show_suggestions(self) -> None:
        """Bring back the very offer that the writer read. A fresh one might rank differently."""
        self.offers.end_dismissal()
        if self._hidden.slots:
            self.offers.offer, self._hidden = self._hidden, Offer()
            self._announce()
            self.on_late_evidence()  # a mend may have been found meanwhile
        elif not self.offer.slots:
            self.refresh()

    def mark(self, slot: int) -> None:
        self.offers.mark(slot)
        self._announce()

    def mark_next(self, step: int) -> None:
        self.mark(min(step, 0) if self.offer.marked is None else self.offer.marked + step)

    @command
    def open(
        self, file: TextFile, text: str, is_start: bool = False, line: int | None = None
    ) -> None:
        self.draft.open(file, text, is_start)
        if not self.draft.is_changed:
            self.buffer.move(first_position(self.draft.file.name, self.buffer.lines, line))
        self.offers.reset()
        if self.draft.file.path and not (is_start and self.draft.file.path == file.path):
            self._switch_to(language_of_document(self.settings, self.draft.file.path))
        self._choices.keep_file(self.predictor.options)
        if is_start and not self.draft.is_private and self.predictor.resources.personal.is_outdated:
            from ngram_tui.predictor.personal.learning import upgrade

            self.draft.learning.later(upgrade)
        if self.draft.has_secrets:
            tell(f"{self.draft.file.name} looks like a file of secrets, so private mode is on.")

    @command
    def save(self, file: TextFile, overwrite: bool = False) -> None:
        self.draft.save(file, overwrite)
        self._choices.keep_file(self.predictor.options)
        self._choices.explain_learning_once(self.keymap.advice("private"))

    @command
    def toggle_private(self) -> None:
        self.draft.toggle_private()
        is_private = self.draft.is_private
        tell("Private: nothing is learned or remembered." if is_private else "Learning again.")

    def change_own_words(self, work: Callable[..., object], *arguments: object) -> bool:
        """Do the work in the background. Return False if private mode forbids it."""
        if self.draft.is_private:
            keys = self.keymap.advice("private")
            tell(f"Private mode stores nothing. To leave it, press {keys}.")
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
        """Write with other options, and remember them. It must share the present resources."""
        self._choices.keep_options(self.predictor.options, predictor.options)
        self.offers.use(predictor)

    @command
    def change_settings(self, /, **changes: object) -> None:
        self._choices.keep(**changes)
        if "accept_key" in changes:
            self.keymap = Keymap(self.settings)
        if "neural" in changes:
            self.predictor.resources.retry_transformer()
        if options := {name: changes[name] for name in changes.keys() & _PREDICTOR_SETTINGS}:
            self.offers.use(self.predictor.with_options(**options))

    def _switch_to(self, language: str) -> None:
        try:
            if language != self.predictor.options.language:
                self.offers.use(self.predictor.with_options(language=language))
        except NgramError as error:
            tell(str(error), is_fault=True)
