"""The one place where the editor, the commands and the library get their suggestions."""

from pathlib import Path
from typing import Any, Self

from ngram_tui.predictor.document import Document, Position
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.query import Query
from ngram_tui.predictor.registry import open_method
from ngram_tui.predictor.resources import Options, Resources
from ngram_tui.predictor.snippets import matching
from ngram_tui.predictor.suggestion import Kind, Ranked, Suggestion
from ngram_tui.text import casing
from ngram_tui.text.cursor import read_cursor
from ngram_tui.text.tokens import is_unspaced

# The chances that a phrase's first word, and each extra word, must have. Set on tuning text.
_LIKELY, _SURE = 0.6, 0.7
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
            self.method = (
                method if isinstance(method, Method) else open_method(self.resources, method, order)
            )
        except BaseException:
            if self.resources is not model:
                self.close()
            raise
        self.model = self.resources.model
        self._document = Document()

    def with_method(self, method: str | Method | None, order: int | None = None) -> "Predictor":
        """Another predictor on the same open files. Closing either closes both."""
        return Predictor(self.resources, method, order)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.resources.close()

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
        named, begun = matching(self.resources.personal.snippets(), before)
        return [*named, *found[:1], *begun, *found[1:]][:count]

    def phrase(self, first: Suggestion, text: str) -> Suggestion | None:
        """A suggestion for the end of a text, with the words that very likely come after it."""
        self._document.set_text(text)
        return self.phrase_at(first, self._document, self._document.end)

    def phrase_at(
        self, first: Suggestion, document: Document, position: Position
    ) -> Suggestion | None:
        if first.confidence < _LIKELY:
            return None
        query, last, rest = self.query(document, position), first, ""
        for _ in range(_LONGEST_PHRASE - 1):
            query = query.after(last.word, last.insert[last.replaces :])
            following = self._suggest(query, 1)
            if not following or (last := following[0]).confidence < _SURE:
                break
            rest += last.word if is_unspaced(last.word) else f" {last.word}"
        return first.continued(rest) if rest else None

    def query(self, document: Document, position: Position) -> Query:
        text = document.text_before(position)
        cursor = read_cursor(text, self.model.tokeniser, document.wrapping)
        return Query(cursor, document, position, len(cursor.typed))

    def _suggest(self, query: Query, count: int) -> list[Suggestion]:
        if query.cursor.closed:
            return []
        allowed = self.resources.filter.at(query, self.resources.options.personal)
        ranked = self.method.rank(query, count, allowed)
        return [self._fit_to_cursor(word, query) for word in ranked]

    def _fit_to_cursor(self, ranked: Ranked, query: Query) -> Suggestion:
        cursor, spelling = query.cursor, self.method.spelling(ranked.text, query)
        if ranked.kind is Kind.CORRECTION:
            word = insert = casing.corrected(ranked.text, spelling, cursor)
            replaces = len(cursor.typed)
        elif usual := casing.respelled(ranked.text, spelling, cursor):
            word = insert = usual
            replaces = len(cursor.typed)
        else:
            if self.model.info.fold_case:
                insert = casing.completion(ranked.text, spelling, cursor)
            else:
                insert = spelling[len(cursor.prefix) :]
            word, replaces = cursor.typed + insert, 0
            if cursor.needs_space and not is_unspaced(word):
                insert = " " + insert
        return Suggestion(
            ranked.kind,
            word,
            cursor.typed,
            insert,
            replaces,
            ranked.probability,
            ranked.confidence,
            ranked.explain,
        )
