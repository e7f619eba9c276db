"""The one place where the editor, the commands and the library get their suggestions."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from ngram_tui.errors import NgramError
from ngram_tui.predictor.document.document import Document, Position
from ngram_tui.predictor.edits import as_edit, joined
from ngram_tui.predictor.language_pack import LanguagePack, open_packs, tell_if_model_is_unused
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.models.languages import likeliest
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.opening.options import Options
from ngram_tui.predictor.opening.resources import Resources
from ngram_tui.predictor.query import Query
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
    """Suggests words for one writer, and explains each suggestion.

    It is light, and its options never change: `with_options` gives another on the same open files.
    """

    def __init__(
        self,
        model: Path | str | None = None,
        method: str | None = None,
        order: int | None = None,
        *,
        resources: Resources | None = None,
        report: Report = silent,
        **options: Any,
    ) -> None:
        """`model` is the path of a model file, or None for the starter. See `Options` for the rest.

        Without `resources` it opens its own, and closes them when it is closed. `report` hears of
        a starter being built.
        """
        self.resources, self._owns_resources = resources or Resources(), not resources
        try:
            self._open(Options(Path(model) if model else None, method, order, **options), report)
        except BaseException:
            self.close()
            raise
        self._tell_if_model_is_unused()

    def _open(self, options: Options, report: Report, insists_on_method: bool = True) -> None:
        self.options = options
        self.packs = open_packs(self.resources, options, report, insists_on_method)
        self._document = Document()  # holds the last text, so that `suggest` recounts only changes

    def _tell_if_model_is_unused(self) -> None:
        if len(self.packs) == 1:
            tell_if_model_is_unused(self.resources, self.options, self.packs[0])

    def with_options(self, **changes: Any) -> "Predictor":
        """Another predictor on the same resources, which closing it leaves open.

        If the method is not among the changes, and a new model or language cannot serve it, the
        default method stands in for as long as that is so.
        """
        other = copy(self)
        other._owns_resources = False
        other._open(replace(self.options, **changes), silent, "method" in changes)
        if changes.keys() & {"model", "language"}:
            other._tell_if_model_is_unused()
        return other

    def with_method(self, method: str | Method | None, order: int | None = None) -> "Predictor":
        if not isinstance(method, Method):
            return self.with_options(method=method, order=order)
        other = self.with_options()
        other.packs = [replace(self.packs[0], method=method)]
        return other

    @property
    def model(self) -> Model:
        """This, `method` and `language` are those of the writer's first language."""
        return self.packs[0].model

    @property
    def method(self) -> Method:
        return self.packs[0].method

    @property
    def language(self) -> Language:
        return self.packs[0].language

    def pack_for(self, query: Query) -> LanguagePack:
        return next(pack for pack in self.packs if pack.language is query.language)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._owns_resources:
            self.resources.close()

    def warm_up(self) -> Iterator[None]:
        """Each step loads a little of what some key would otherwise wait for. No answer changes."""
        with suppress(NgramError):  # the key that needs it reports the fault
            for pack in self.packs:
                yield from pack.method.warm_up()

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
            inserts = [found[0].insert[found[0].replaces :], ""]
            self.pack_for(query).method.read_ahead(query, inserts)
        if not self.options.personal:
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
        """Read the text before a position, and decide which language it is in."""
        self.resources.personal.refresh()
        document.look_at(position)
        text, pack = document.text_before(position), self.packs[0]
        cursor = read_cursor(text, pack.model.tokeniser, document.wrapping)
        if len(self.packs) > 1 and (
            place := likeliest([each.general_model for each in self.packs], cursor)
        ):
            pack = self.packs[place]  # each language cuts and folds words in its own way
            cursor = read_cursor(text, pack.model.tokeniser, document.wrapping)
        return Query(cursor, pack.language, document, position, len(cursor.typed))

    def _suggest(self, query: Query, count: int) -> list[Suggestion]:
        cursor, pack = query.cursor, self.pack_for(query)
        if cursor.closed:
            return []
        found = self._edits(pack, query, count)
        if cursor.lead and pack.model.info.unit == "words":
            whole = cursor.with_lead(pack.model.tokeniser)
            if cursor.is_elided or any(
                model.has_beginning(whole.prefix) for model in pack.method.models
            ):
                known = self._edits(
                    pack, replace(query, cursor=whole, begun=len(whole.typed)), count
                )
                found = joined(found, known, cursor, not pack.method.scores_every_token)
        words = [each.word for each in found]
        return [each for at, each in enumerate(found) if words.index(each.word) == at][:count]

    def _edits(self, pack: LanguagePack, query: Query, count: int) -> list[Suggestion]:
        allowed = pack.filter.at(query, self.options.personal)
        found = (
            as_edit(ranked, _spelling(pack, ranked, query), query.cursor, pack.model.tokeniser)
            for ranked in pack.method.rank(query, count, allowed)
        )
        return [each for each in found if each.word != each.typed]


def _spelling(pack: LanguagePack, ranked: Ranked, query: Query) -> str:
    return "".join(pack.method.spelling(part, query) for part in ranked.parts or [ranked.text])
