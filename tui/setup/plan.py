"""What the writer has chosen in the set-up, and how it is carried out."""

from dataclasses import dataclass
from pathlib import Path

from ngram_tui.editing.session import Session
from ngram_tui.editing.ways_of_typing import WayOfTyping, nearest_way
from ngram_tui.errors import NgramError
from ngram_tui.predictor.neural import installation
from ngram_tui.text.language import ENGLISH, Language, variety_in
from ngram_tui.trainer.starters.sentences import can_take_sentences, installed_sentences
from ngram_tui.tui.themes import CONTRAST


@dataclass
class Plan:
    way: WayOfTyping
    language: Language
    transformer: bool
    contrast: bool
    variety: str = ""  # the tag of British or American English, if one is chosen
    sentences: bool = False
    talk: bool = False
    folder: Path | None = None  # what has been learned from meanwhile

    @classmethod
    def in_force(cls, session: Session) -> "Plan":
        """The present state, in which nothing has to be downloaded."""
        settings, predictor = session.settings, session.predictor
        has_transformer = installation.is_installed() and predictor.options.neural
        is_contrast = settings.theme == CONTRAST.name
        variety = variety_in(predictor.options.language) if predictor.language is ENGLISH else ""
        return cls(nearest_way(settings), predictor.language, has_transformer, is_contrast, variety)

    @property
    def tag(self) -> str:
        return self.variety or self.language.code

    @property
    def transformer_obstacle(self) -> str:
        """Why the transformer cannot be had, if it cannot."""
        if self.language.code != ENGLISH.code:
            return "It knows only English"
        try:
            installation.require_packages()
        except NgramError as error:
            return str(error)
        return ""

    @property
    def downloads_transformer(self) -> bool:
        return self.transformer and not (installation.is_installed() or self.transformer_obstacle)

    @property
    def lacks_sentences(self) -> bool:
        code = self.language.code
        return can_take_sentences(code) and not installed_sentences(code)

    @property
    def downloads_sentences(self) -> bool:
        return self.sentences and self.lacks_sentences
