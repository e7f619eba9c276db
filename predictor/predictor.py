"""The one place where the editor, the commands and the library get their suggestions."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from ngram_tui.errors import NgramError
from ngram_tui.predictor.contributors import phrases, suggestions_for
from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.document.document import Document, Position
from ngram_tui.predictor.language_pack import LanguagePack, open_packs, tell_if_model_is_unused
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.models.languages import likeliest
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.opening.options import Options
from ngram_tui.predictor.opening.resources import Resources
from ngram_tui.predictor.query import Query
from ngram_tui.predictor.spelling.typing_style import AUTO, CAREFUL, TypingStyle
from ngram_tui.predictor.suggestion import Suggestion
from ngram_tui.progress import Report, silent
from ngram_tui.text.cursor import read_cursor
from ngram_tui.text.language import Language
from ngram_tui.text.tokens import normalise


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
        if not hasattr(self, "typing") or self.typing.setting != options.typing:
            self.typing: TypingStyle = TypingStyle(options.typing)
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
        """Each step loads what some key would otherwise wait for. No answer changes.

        If the resources do not wait, the steps only start that work, on their thread.
        """
        for corrector in filter(None, (pack.corrector for pack in self.packs)):
            with suppress(NgramError):  # the key that needs it reports the fault
                if self.resources.waits:
                    corrector.speller()
                else:
                    self.resources.in_background(corrector.speller)
            yield

    def suggest(self, text: str, count: int = 5, phrases: bool = False) -> list[Suggestion]:
        """The best words for the end of a text, which is taken as the whole document so far.

        With `phrases`, a suggestion may also be several words, or a sentence that is recalled.
        """
        self._document.set_text(text)
        query = self.query(self._document, self._document.end)
        return self.suggest_for(query, count, wants_several=phrases)

    def suggest_at(
        self, document: Document, position: Position, count: int = 5
    ) -> list[Suggestion]:
        return self.suggest_for(self.query(document, position), count)

    def suggest_for(
        self,
        query: Query,
        count: int,
        wants_phrase: bool = False,
        typed_past: Collection[str] = (),
        wants_several: bool = False,
        proofread: Sequence[Suggestion] = (),
    ) -> list[Suggestion]:
        """A phrase, if one is wanted and likely, follows its first word and is not counted."""
        request = self._request(query, count, wants_phrase, typed_past)
        return suggestions_for(request._replace(wants_several=wants_several, proofread=proofread))

    def note_accepted(self, pack: LanguagePack, pairs: Iterable[tuple[str, str]]) -> None:
        """Learn the style of typing. A pair is typed letters, and what they were taken for."""
        fold = pack.model.tokeniser.fold
        folded = [(fold(normalise(typed)), fold(normalise(meant))) for typed, meant in pairs]
        words = [pair for pair in folded if pair[0].isalpha() and " " not in pair[1]]
        if words and pack.corrector and self.typing.setting == AUTO:
            self.typing.note(pack.corrector.speller(), words)

    def phrase(self, first: Suggestion, text: str) -> Suggestion | None:
        """A suggestion for the end of a text, with the words that very likely come after it."""
        self._document.set_text(text)
        query = self.query(self._document, self._document.end)
        return phrases.grown_from(first, self._request(query, 1, True, ()))

    def _request(
        self, query: Query, count: int, wants_phrase: bool, typed_past: Collection[str]
    ) -> Request:
        pack = self.pack_for(query)
        return Request(query, pack, self.options, self.resources, count, wants_phrase, typed_past)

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
        corrector = pack.corrector
        style = corrector.style(cursor.before, self.typing) if corrector else CAREFUL
        return Query(cursor, pack.language, document, position, len(cursor.typed), style=style)
