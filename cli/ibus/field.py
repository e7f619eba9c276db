"""One text field of another program, with a private editing session on a copy of its text.

A key goes to the session first. Where the session does just what the program would do with that
key, the program gets the key. Otherwise it gets the difference between the two texts, as an edit.

A password prompt does not always say what it is, but it never shows what is typed. So the session
gets no key until the program has reported a typed character back.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from os.path import commonprefix
from typing import NamedTuple

from ngram_tui.cli.ibus.client import Client
from ngram_tui.cli.ibus.echo import Echo
from ngram_tui.cli.ibus.keyboard import Key
from ngram_tui.cli.ibus.lazy_session import LazySession
from ngram_tui.cli.ibus.typed_lines import TypedLines
from ngram_tui.editing import keys, motions
from ngram_tui.editing.buffer import Buffer, Moment
from ngram_tui.editing.offers.offer import Offer
from ngram_tui.predictor import Kind, Predictor, Suggestion
from ngram_tui.storage.files.settings import Settings

_BEFORE, _AFTER = 20_000, 2_000  # characters of a report that are read, round the cursor
_FOR_A_GHOST = ("accept", "take_phrase", "hide")
_FOR_A_LIST = ("take_", "next_candidate", "previous_candidate", "hide")

# In most programs these keys can remove text, and only a later report shows how much.
_DELETING = ("backspace", "delete", *(f"ctrl+{letter}" for letter in "kuvwxz"))


class Edit(NamedTuple):
    """Delete so many characters on each side of the cursor, insert a text, and step back."""

    before: int = 0
    after: int = 0
    text: str = ""
    steps_back: int = 0


class Field:
    def __init__(
        self,
        predictor: Predictor,
        settings: Settings,
        lines: TypedLines,
        needs_echo: bool,
        client: Client,
        on_late_evidence: Callable[[], object],
    ) -> None:
        self._settings, self._lines = settings, lines
        self._needs_echo, self._client = needs_echo, client
        self._may_have_deleted = False  # whether the last key may have, unknown to the session
        self.session = LazySession(predictor, replace(settings), is_private=True)
        self.session.on_late_evidence = on_late_evidence
        self.session.on_change(self._keep_what_can_be_done)
        if client.can_delete(" "):
            self.session.start_proofreading()
        self.lose_place()

    def close(self) -> None:
        self._lines.finish()
        self.session.close()

    @property
    def _buffer(self) -> Buffer:
        return self.session.buffer

    @property
    def _is_active(self) -> bool:
        return self.echo.shows_typing or not self._needs_echo

    @property
    def offer(self) -> Offer:
        return self.session.offer

    def lose_place(self) -> None:
        """The cursor may have moved, or the text changed, in a way that we cannot follow."""
        self._start("", "")

    def _start(self, before: str, after: str) -> None:
        buffer = self.session.draft.buffer = Buffer(before + after)
        buffer.move(buffer.document.position_of(len(before)))
        self._drop_offer()
        self.echo = Echo(before)
        self._accepted_at: Moment | None = None
        self._probe = ""  # the last key's text, until the program has shown some typing
        self._agree()

    def _drop_offer(self) -> None:
        self.session.offers.reset()
        self.session.is_offer_due = False

    def _agree(self) -> None:
        """Note that the program has the buffer's text, or soon will."""
        self._line = self._buffer.cursor[0]
        self._before, self._after = self._wanted()

    def _wanted(self) -> tuple[str, str]:
        """The buffer's text from the start of the program's line to the cursor, and all after."""
        buffer = self._buffer
        before = buffer.text((self._line, 0), buffer.cursor).removesuffix(self._held_back)
        return before, buffer.text(buffer.cursor, buffer.document.end)

    @property
    def _held_back(self) -> str:
        """The space after an accepted word waits for the next key, if it cannot be deleted."""
        is_held = self._accepted_at == self._buffer.moment and not self._can_delete(" ")
        return " " if is_held and self._buffer.around_cursor[0].endswith(" ") else ""

    def hear(self, text: str, cursor: int, anchor: int) -> None:
        """Take the program's report of its text.

        A report is kept only if it ends in what was typed. Qt reports a password, but not its keys.
        """
        self._needs_echo |= bool(text)
        # Browsers keep a space at the end of a line as a no-break space.
        before, after = (
            part.replace("\xa0", " ").replace("\r", "")
            for part in (text[:cursor][-_BEFORE:], text[cursor:][:_AFTER])
        )
        is_expected = cursor == anchor and self.echo.hear(before)
        if is_expected and self.echo.lag:
            return
        self._lines.hear(before, after, self._may_have_deleted)
        # The field may have held text before ours. A space proves nothing: a prompt ends in one.
        ends_in_ours = cursor == anchor and self._before.strip() and before.endswith(self._before)
        if self._probe and before.endswith(self._probe) and (is_expected or ends_in_ours):
            self._type_again(before, after, self._probe)
        elif self.echo.shows_typing and not is_expected:
            self.lose_place()
        elif not self._is_active:
            self._drop_offer()

    def _type_again(self, before: str, after: str, typed: str) -> None:
        """The program has shown a key, so the session gets it now. It may be due a capital."""
        line = before.rpartition("\n")[2]
        if "\n" not in before and self._buffer.around_cursor[0] == line:
            # Some programs report only the cursor's line, so the lines that we know are kept.
            before = self._buffer.document.text_before(self._buffer.cursor, _BEFORE)
        self._start(before.removesuffix(typed), after)
        earlier, self._before = self._before, line
        self.echo = Echo(line, shows_typing=True)
        self._lines.changed(earlier, line, after, len(typed))
        self._type(typed)

    def press(self, key: Key) -> bool:
        """Return whether the program is to get the key. `take_edit` gives what it gets first."""
        may_replace_selection = bool(key.text) and not self.echo.shows_typing
        self._may_have_deleted = may_replace_selection or key.name.endswith(_DELETING)
        if self._run_command(key):
            return False
        if key.text:
            return self._press_text(key)
        if key.name in ("enter", "shift+enter"):
            self._press_enter()
        elif key.name == "backspace" and self._before:
            return self._press_backspace()
        else:
            self.lose_place()
        return True

    def _run_command(self, key: Key) -> bool:
        """Only a key that acts on something in sight is taken from the program."""
        name, accepts = self.session.keymap.look_up(key.name, key.text)
        has_ghost = self.offer.marked is not None
        name = "accept" if accepts and has_ghost else name
        is_for_list = name.startswith(_FOR_A_LIST) and name != "take_phrase"
        if not ((has_ghost and name in _FOR_A_GHOST) or (self.offer.is_listed and is_for_list)):
            return False
        self._use_offer(partial(keys.ACTIONS[name], self.session, None))
        return True

    def choose(self, slot: int) -> None:
        self._use_offer(partial(self.session.accept, self.offer.in_slot(slot)))

    def _use_offer(self, command: Callable[[], object]) -> None:
        moment = self._buffer.moment
        command()
        if self._buffer.moment != moment:
            self._accepted_at = self._buffer.moment
        self._probe = ""

    def _press_text(self, key: Key) -> bool:
        self._probe = "" if self.echo.shows_typing else key.text
        if self._is_active:
            self._type(key.text)
        else:
            self._buffer.replace(*self._buffer.selection, key.text, "typing")
        return not key.is_ours and self._passes(Edit(text=key.text))

    def _type(self, text: str) -> None:
        self._fit_settings()
        for character in text:
            self.session.type(character)

    def _press_backspace(self) -> bool:
        self._probe = ""
        if self._is_active:
            self._fit_settings()
            if self._held_back:
                keys.ACTIONS["delete_left"](self.session, None)
            keys.ACTIONS["delete_left"](self.session, None)
        else:
            line, column = self._buffer.cursor
            self._buffer.replace((line, column - 1), (line, column), "")
        edit, end = self._difference(), len(self._before)
        last_letter = end - motions.left([self._before], (0, end))[1]
        if edit.text or edit.before > last_letter:  # Backspace has taken back a capital or a word
            return False
        if not self._passes(Edit(before=1)):
            self.lose_place()  # programs disagree on how much of a letter with marks goes
        return True

    def _press_enter(self) -> None:
        """Enter may begin a line, send a message, or bring up a prompt for a password."""
        self._lines.finish()
        earlier = self._buffer.document.text_before(self._buffer.cursor, _BEFORE)
        self._start(f"{earlier}\n" if self.echo.shows_typing else "", "")

    def _passes(self, effect: Edit) -> bool:
        """Whether the session did just this. If so, the key itself will do it in the program."""
        if is_same := self._difference() == effect:
            self._send(effect)
        return is_same

    def _difference(self) -> Edit:
        """What turns the program's text into the buffer's."""
        before, after = self._wanted()
        kept = len(commonprefix([before, self._before]))
        kept_after = len(commonprefix([after[::-1], self._after[::-1]]))
        added_after = after[: len(after) - kept_after]
        deleted = len(self._before) - kept, len(self._after) - kept_after
        return Edit(*deleted, before[kept:] + added_after, len(added_after))

    def _send(self, edit: Edit) -> None:
        earlier = self._before
        if edit.before and edit.text:
            self.echo.expect(earlier[: -edit.before])
        self._agree()
        self.echo.expect(self._before, is_typed=bool(edit.text))
        if self.echo.shows_typing:
            self._lines.changed(earlier, self._before, self._after, len(edit.text))

    @property
    def has_edit(self) -> bool:
        return self._difference() != Edit()

    def take_edit(self) -> Edit | None:
        """What the program must now be told to do, if anything."""
        if (edit := self._difference()) == Edit():
            return None
        if not self._can_delete(self._before[len(self._before) - edit.before :]):
            self.lose_place()
            return None
        self._send(edit)
        if edit.steps_back:  # GTK miscounts the steps if a ghost is in their way
            self.lose_place()
        return edit

    def _can_delete(self, text: str) -> bool:
        return not text or (self.echo.shows_typing and self._client.can_delete(text))

    def _fit_settings(self) -> None:
        """Spaces, digits, capitals and mends are guessed only where that can be taken back."""
        settings, is_free = self.session.settings, self._can_delete(" ")
        settings.fewest_keys = self._settings.fewest_keys and is_free
        settings.mend = self._settings.mend and is_free
        settings.auto_space = self._settings.auto_space and (
            is_free or not self._after.startswith(" ")
        )

    def _keep_what_can_be_done(self) -> None:
        offer = self.offer
        slots = [self._as_it_can_be_done(each) for each in offer.slots]
        phrase = offer.phrase and self._as_it_can_be_done(offer.phrase)
        kept = tuple(each for each in slots if each)
        marked = offer.marked if all(slots[: (offer.marked or 0) + 1]) else None
        self.session.offers.offer = replace(
            offer,
            slots=kept,
            marked=marked,
            is_listed=offer.is_listed and bool(kept),
            phrase=phrase if slots and slots[0] else None,
        )

    def _as_it_can_be_done(self, suggestion: Suggestion) -> Suggestion | None:
        # An edit stays within its line, since the one above may be a message that has been sent.
        before = self._buffer.around_cursor[0]
        start = len(before) - suggestion.replaces
        if start >= 0 and not suggestion.replaces_after and self._can_delete(before[start:]):
            return suggestion
        if (suggestion.goes_on or suggestion.kind is Kind.PHRASE) and not suggestion.replaces_after:
            return replace(suggestion, insert=suggestion.added, replaces=0)
        return None
