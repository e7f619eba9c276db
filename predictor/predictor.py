"""The one place where the editor, the commands and the library get their suggestions."""

from functools import lru_cache
from pathlib import Path
from typing import Self

from ngram_tui.errors import MethodError, ModelError, StarterMissingError
from ngram_tui.predictor.blend.blend import Blend
from ngram_tui.predictor.blend.resemblance import is_same_language
from ngram_tui.predictor.document import Document, Position
from ngram_tui.predictor.methods import METHODS
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.methods.single_order import Laplace
from ngram_tui.predictor.model import Model
from ngram_tui.predictor.personal.model import Personal
from ngram_tui.predictor.profanity import profanity
from ngram_tui.predictor.rankers import CharacterRanker, Ranker, WordRanker
from ngram_tui.predictor.suggestion import Ranked, Suggestion
from ngram_tui.storage.files import locations
from ngram_tui.text import casing
from ngram_tui.text.cursor import Cursor, read_cursor
from ngram_tui.text.tokens import ADDRESS, is_unspaced, is_word, spell

# The chances that a phrase's first word, and each extra word, must have. Set on tuning text.
_LIKELY, _SURE = 0.6, 0.7
_LONGEST_PHRASE = 5


def _open_starter() -> Model:
    path = locations.starter_model()
    try:
        return Model(path)
    except ModelError as error:
        raise StarterMissingError(
            f"{path}: the starter model is not built yet. Run `ngram-model predict hello` once."
        ) from error


class Predictor:
    """Suggests words, and explains each suggestion.

    `model` is the path of a model file, or None for the starter. `starter` and `personal` say
    whether the blend draws on those two as well. Forgotten words stay hidden either way.
    """

    def __init__(
        self,
        model: Path | str | None = None,
        method: str | None = None,
        order: int | None = None,
        *,
        starter: bool = True,
        personal: bool = True,
        allow_profanity: bool = False,
        laplace_k: float = 1,
    ) -> None:
        self.model = Model(Path(model)) if model else _open_starter()
        self.personal = Personal(locations.personal_model())
        self._allows_profanity = allow_profanity
        self._uses_starter, self._uses_personal, self._laplace_k = starter, personal, laplace_k
        self._starter: Model | None = None
        self._document = Document()
        self._prepared = lru_cache(None)(self._prepare)
        self.is_allowed = lru_cache(50_000)(self._is_allowed)
        self.personal.on_change = self.is_allowed.cache_clear
        try:
            self.use(method or self.default_method, order)
        except BaseException:
            self.close()
            raise

    def with_model(self, model: Path, method: str | None = None) -> "Predictor":
        """A predictor like this one, on another model."""
        return Predictor(
            model,
            method,
            starter=self._uses_starter,
            personal=self._uses_personal,
            allow_profanity=self._allows_profanity,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for opened in (self.model, self._starter, self.personal):
            if opened:
                opened.close()

    @property
    def default_method(self) -> str:
        info = self.model.info
        return Blend.name if info.starter or not info.plain else self._ngram_method

    @property
    def _ngram_method(self) -> str:
        """The best that the model's n-grams give alone."""
        return "stored" if self.model.info.stored else "kneser-ney"

    @property
    def methods(self) -> list[str]:
        """The methods that this model can serve."""
        return [name for name in (Blend.name, *METHODS) if not self.obstacle(name)]

    def obstacle(self, method: str) -> str | None:
        """Why this model cannot serve a method, and what to train instead."""
        if method == Blend.name:
            return Blend.obstacle(self.model)
        if method in METHODS:
            return METHODS[method].obstacle(self.model)
        return f"is no method. Choose from {', '.join([Blend.name, *METHODS])}."

    def use(self, method: str, order: int | None = None) -> None:
        """Change the method, and the highest order that it may use."""
        if obstacle := self.obstacle(method):
            raise MethodError(f"{self.model.file.path}: {method} {obstacle}")
        # In a blend, `classic` is the n-gram method that makes the first guess.
        self.classic, self.ranker = self._prepared(method, order)
        self.method = method

    def _prepare(self, method: str, order: int | None) -> tuple[Method, Ranker]:
        classic = self._classic(method, order)
        if method == Blend.name:
            personal = self.personal if self._uses_personal else None
            return classic, Blend(classic, self._starter_to_blend(), personal)
        if self.model.info.unit == "characters":
            return classic, CharacterRanker(classic)
        return classic, WordRanker(classic)

    def _classic(self, method: str, order: int | None) -> Method:
        if method == Blend.name:
            method = self._ngram_method
        if method == Laplace.name:
            return Laplace(self.model, order, self._laplace_k)
        return METHODS[method](self.model, order)

    def _starter_to_blend(self) -> Model | None:
        if self.model.info.stored or not self._uses_starter:
            return None
        self._starter = self._starter or _open_starter()
        return self._starter if is_same_language(self.model, self._starter) else None

    def suggest(self, text: str, count: int = 5) -> list[Suggestion]:
        """The best words for the end of a text, which is taken as the whole document so far."""
        self._document.set_text(text)
        return self.suggest_at(self._document, self._document.end, count)

    def suggest_at(
        self, document: Document, position: Position, count: int = 5
    ) -> list[Suggestion]:
        self.personal.refresh()
        return self._suggest(self._cursor(document, position), document, count)

    def phrase(self, first: Suggestion, text: str) -> list[str]:
        """The words that very likely come after a suggestion for the end of a text."""
        self._document.set_text(text)
        return self.phrase_at(first, self._document, self._document.end)

    def phrase_at(self, first: Suggestion, document: Document, position: Position) -> list[str]:
        cursor, last = self._cursor(document, position), first
        words: list[str] = []
        while first.confidence >= _LIKELY and len(words) < _LONGEST_PHRASE - 1:
            cursor = cursor.after(spell(last.word))
            following = self._suggest(cursor, document, 1)
            if not following or (last := following[0]).confidence < _SURE:
                break
            words.append(last.word)
        return words

    def _is_allowed(self, text: str) -> bool:
        """Whether a word may be put before the user."""
        folded = text.lower()
        return (
            is_word(text)
            and (self._allows_profanity or folded not in profanity())
            and not self.personal.is_forgotten(folded)
            and spell(text) != ADDRESS
        )

    def allow_profanity(self, is_allowed: bool) -> None:
        self._allows_profanity = is_allowed
        self.is_allowed.cache_clear()

    def _cursor(self, document: Document, position: Position) -> Cursor:
        return read_cursor(document.text_before(position), self.model.tokeniser)

    def _suggest(self, cursor: Cursor, document: Document, count: int) -> list[Suggestion]:
        if cursor.closed:
            return []
        ranked = self.ranker.rank(
            cursor, document, count, lambda text: text != cursor.prefix and self.is_allowed(text)
        )
        return [self._fit_to_cursor(word, cursor, document) for word in ranked]

    def _fit_to_cursor(self, ranked: Ranked, cursor: Cursor, document: Document) -> Suggestion:
        spelling = self.ranker.spelling(ranked.text, cursor, document)
        if ranked.corrects:
            word = insert = casing.placed(spelling, cursor)
        else:
            if self.model.info.fold_case:
                insert = casing.completion(ranked.text, spelling, cursor)
            else:
                insert = spelling[len(cursor.prefix) :]
            word = cursor.typed + insert
            if cursor.needs_space and not is_unspaced(word):
                insert = " " + insert
        replaces = len(cursor.typed) if ranked.corrects else 0
        return Suggestion(
            word,
            cursor.typed,
            insert,
            replaces,
            ranked.probability,
            ranked.confidence,
            ranked.explain,
        )
