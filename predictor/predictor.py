"""The one place where the editor, the commands and the library get their suggestions."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from ngram_tui.errors import NgramError
from ngram_tui.predictor.document.document import Document, Position
from ngram_tui.predictor.fitting import fitted, joined
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.models.languages import likeliest
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.query import Query
from ngram_tui.predictor.registry import method_named, open_method
from ngram_tui.predictor.resources import Options, Resources
from ngram_tui.predictor.snippets import matching
from ngram_tui.predictor.suggestion import Kind, Ranked, Suggestion
from ngram_tui.progress import Report, silent
from ngram_tui.text.cursor import read_cursor
from ngram_tui.text.language import Language
from ngram_tui.text.tokens import is_elided, is_unspaced

# The chances that a phrase's first two words together, and each later word, must have.
_LIKELY, _SURE = 0.5, 0.7  # set on tuning text
_DOUBT = 1.5  # a power for the first word's: if it is wrong, it stays on show for several keys
_LONGEST_PHRASE = 5


class Predictor:
    """Suggests words by one method, and explains each suggestion.

    `model` is the path of a model file, or None for the starter. `options` are those of `Options`.
    """

    def __init__(
        self,
        model: Path | str | Resources | None = None,
        method: str | Method | None = None,
        order: int | None = None,
        **options: Any,
    ) -> None:
        if isinstance(model, Resources):
            self.resources = model
        else:
            self.resources = Resources(Path(model) if model else None, Options(**options))
        try:
            self._sides = self._open_sides(method, order)
        except BaseException:
            if self.resources is not model:
                self.close()
            raise
        self._side, self.method = self._sides[0]
        self._document, self._order = Document(), order

    def _open_sides(
        self, method: str | Method | None, order: int | None
    ) -> list[tuple[Resources, Method]]:
        """A method for each language. One whose model cannot serve it has its own default."""
        sides = self.resources.by_language
        if isinstance(method, Method):
            return [(next(each for each in sides if each.model is method.ngrams.model), method)]
        able = [
            each for each in sides if not (method and method_named(method).obstacle(each.model))
        ]
        return [
            (each, open_method(each, method if each in able or not able else None, order))
            for each in sides
        ]

    @property
    def model(self) -> Model:
        """With several languages, this, `method` and `language` follow the last text."""
        return self._side.model

    @property
    def language(self) -> Language:
        return self._side.language

    def with_method(self, method: str | Method | None, order: int | None = None) -> "Predictor":
        """Another predictor on the same open files. Closing either closes both."""
        return Predictor(self.resources, method, order)

    def reopened(self) -> "Predictor":
        """With the same choices, after its resources have changed."""
        return self.with_method(self.method.name, self._order)

    def with_language(self, language: str, report: Report = silent) -> "Predictor":
        """A new predictor like this one. `report` hears of a starter being built."""
        options = replace(self.resources.options, language=language)
        return Predictor(Resources(self.resources.chosen, options, report))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.resources.close()

    def warm_up(self) -> Iterator[None]:
        """Each step loads a little of what some key would otherwise wait for. No answer changes."""
        with suppress(NgramError):  # the key that needs it reports the fault
            for _, method in self._sides:
                yield from method.warm_up()

    def suggest(self, text: str, count: int = 5) -> list[Suggestion]:
        """The best words for the end of a text, which is taken as the whole document so far."""
        self._document.set_text(text)
        return self.suggest_at(self._document, self._document.end, count)

    def suggest_at(
        self, document: Document, position: Position, count: int = 5
    ) -> list[Suggestion]:
        query = self.query(document, position)
        found = self._suggest(query, count)
        if found and found[0].kind is Kind.COMPLETION:
            self.method.read_ahead(query, [found[0].insert[found[0].replaces :], ""])
        if not self.resources.options.personal:
            return found
        before = document.lines[position[0]][: position[1]]
        named, begun = matching(self.resources.personal.file.snippets, before)
        return [*named, *found[:1], *begun, *found[1:]][:count]

    def phrase(self, first: Suggestion, text: str) -> Suggestion | None:
        """A suggestion for the end of a text, with the words that very likely come after it."""
        self._document.set_text(text)
        return self.phrase_at(first, self._document, self._document.end)

    def phrase_at(
        self, first: Suggestion, document: Document, position: Position
    ) -> Suggestion | None:
        if first.confidence**_DOUBT < _LIKELY or is_elided(first.word):
            return None
        query, last, rest = self.query(document, position), first, ""
        for _ in range(_LONGEST_PHRASE - 1):
            query = query.after(last.word, last.insert[last.replaces :])
            following = self._suggest(query, 1)
            needed = _SURE if rest else _LIKELY / first.confidence**_DOUBT
            if not following or (last := following[0]).confidence < needed:
                break
            rest += last.word if is_unspaced(last.word) else f" {last.word}"
        return first.continued(rest) if rest else None

    def query(self, document: Document, position: Position) -> Query:
        self.resources.personal.refresh()
        document.look_at(position)
        text = document.text_before(position)
        cursor = read_cursor(text, self._sides[0][0].model.tokeniser, document.wrapping)
        if len(self._sides) > 1:
            place = likeliest([side.general_model for side, _ in self._sides], cursor)
            self._side, self.method = self._sides[place]
            if place:  # each language cuts and folds words in its own way
                cursor = read_cursor(text, self.model.tokeniser, document.wrapping)
        return Query(cursor, document, position, len(cursor.typed))

    def _suggest(self, query: Query, count: int) -> list[Suggestion]:
        cursor = query.cursor
        if cursor.closed:
            return []
        found = self._fitted(query, count)
        if cursor.lead and self.model.info.unit == "words":
            whole = cursor.with_lead(self.model.tokeniser)
            if cursor.is_elided or self._side.has_beginning(whole.prefix):
                known = self._fitted(query._replace(cursor=whole, begun=len(whole.typed)), count)
                found = joined(found, known, cursor, not self.method.scores_every_token)
        words = [each.word for each in found]
        return [each for at, each in enumerate(found) if words.index(each.word) == at][:count]

    def _fitted(self, query: Query, count: int) -> list[Suggestion]:
        allowed = self._side.filter.at(query, self.resources.options.personal)
        found = (
            fitted(ranked, self._spelling(ranked, query), query.cursor, self.model.tokeniser)
            for ranked in self.method.rank(query, count, allowed)
        )
        return [each for each in found if each.word != each.typed]

    def _spelling(self, ranked: Ranked, query: Query) -> str:
        return "".join(self.method.spelling(part, query) for part in ranked.parts or [ranked.text])
