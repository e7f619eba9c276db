"""Draws the set-up's choices, each with the one key that changes it."""

import textwrap
from collections.abc import Iterator

from ngram_tui.editing.session import Session
from ngram_tui.editing.ways_of_typing import WAYS
from ngram_tui.predictor.neural import installation
from ngram_tui.text.language import NAMES
from ngram_tui.tui.lines import Line, Lines, button, fitted, heading
from ngram_tui.tui.setup.plan import Plan
from ngram_tui.tui.tips import key_tips

_TITLE, _LEAD = 25, 6  # cells for a choice's name, and for its key and mark
_TIPS = 4


class Form(Lines):
    def __init__(self, session: Session, plan: Plan) -> None:
        super().__init__("form")
        self._session, self._plan = session, plan

    def draw(self) -> list[Line]:
        lines = list(self._lines())
        self.styles.height = len(lines)
        return lines

    def _choice(self, key: str, mark: str, title: str, note: str) -> Iterator[Line]:
        is_chosen = mark in "●✓"
        first, *rest = textwrap.wrap(note, max(self.size.width - _TITLE - _LEAD, 12)) or [""]
        row = [
            (f" {key} ", "strip-key"),
            (f" {mark} ", "good" if is_chosen else "muted"),
            (title.ljust(_TITLE), "good strong" if is_chosen else "plain"),
            (first, "muted"),
        ]
        yield button(key, row)
        for part in rest:
            yield button(key, [(" " * (_TITLE + _LEAD) + part, "muted")])

    def _switch(self, key: str, is_on: bool, title: str, note: str) -> Iterator[Line]:
        return self._choice(key, "✓" if is_on else "·", title, note)

    def _lines(self) -> Iterator[Line]:
        plan, width = self._plan, self.size.width
        yield heading("How do you type?", "", width)
        for number, way in enumerate(WAYS, 1):
            yield from self._choice(str(number), "●" if way is plan.way else "○", *way[:2])
        yield []
        yield heading("What else would help?", "", width)
        yield from self._extras()
        yield []
        is_private = self._session.draft.is_private
        yield heading("Your keys", "private mode: for this run only" * is_private, width)
        tips = key_tips(self._session.keymap, plan.way.settings["fewest_keys"], width)
        yield from [*tips, [], []][:_TIPS]  # always as many rows, so that the dialog stays put
        yield []
        downloads = plan.downloads_transformer or plan.downloads_sentences
        finish = " download, and start writing" if downloads else " start writing"
        yield [
            *button("enter", [(" Enter ", "marked-key"), (finish, "strong")]),
            ("    ", "plain"),
            *button("escape", [(" Esc ", "strip-key"), (" cancel", "muted")]),
        ]

    def _extras(self) -> Iterator[Line]:
        plan = self._plan
        yield from self._choice("l", "›", "Language", NAMES.get(plan.tag, plan.tag))
        if plan.lacks_sentences:
            note = "Downloads them from tatoeba.org (CC BY 2.0 FR); the model takes up to 50 MB"
            yield from self._switch("s", plan.sentences, "Sentences to go by", note)
        else:
            yield from self._transformer()
        folder = fitted(str(plan.folder), 38, keep_end=True).rstrip() if plan.folder else ""
        note = folder or "Your own writing; it stays on this machine"
        yield from self._choice("f", "✓" if folder else "›", "Learn from a folder", note)
        yield from self._switch(
            "y", plan.talk, "Talk for me", "Opens talk mode, which says each line aloud"
        )
        yield from self._switch("c", plan.contrast, "High contrast", "White and yellow on black")

    def _transformer(self) -> Iterator[Line]:
        obstacle = self._plan.transformer_obstacle
        note = "A transformer. Downloads 270 MB from huggingface.co, then works offline"
        if installation.is_installed():
            note = "The transformer, which is installed"
        is_on = self._plan.transformer and not obstacle
        return self._switch("t", is_on, "Better suggestions", obstacle or note)
