"""A copy of some of a text, and the slow work of proofreading it on another thread."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from ngram_tui.editing.proofreading.proofs import Proof, shifted
from ngram_tui.predictor import Document, Predictor
from ngram_tui.predictor.models.languages import likeliest_for
from ngram_tui.predictor.neural.tree import TokenTree
from ngram_tui.predictor.spelling.changes import Mended
from ngram_tui.predictor.spelling.sentences import Sentence, read_sentences
from ngram_tui.storage.model.info import START
from ngram_tui.text.paragraphs import Wrapping
from ngram_tui.text.tokens import normalise

# Characters on each side of the wanted stretch. They hold the rest of its first and last sentences,
# and show the writer's style and names. An excerpt starts at a multiple of this, so the transformer
# is given the same text before a sentence for as long as that is being written.
_MARGIN = 1000


class _Found(NamedTuple):
    """A sentence, and the place of its language among the writer's."""

    sentence: Sentence
    language: int

    @property
    def end(self) -> int:
        return self.sentence.tokens[-1].end


class Excerpt(NamedTuple):
    text: str  # with blanks in place of fenced code and formulas
    offset: int  # of the text in its document
    start: int  # this and `end` bound the stretch that is wanted, by offsets into `text`
    end: int
    wrapping: Wrapping

    @classmethod
    def of(cls, document: Document, start: int, end: int) -> Self:
        first = max(start // _MARGIN - 1, 0) * _MARGIN
        top = document.position_of(first)
        bottom = document.position_of(min(end + _MARGIN, document.size))
        lines = [
            " " * len(line) if document.fences.block_at(number) else line
            for number, line in enumerate(document.lines_between(top, bottom), top[0])
        ]
        return cls("\n".join(lines), first, start - first, end - first, document.wrapping)

    def proofread(
        self, predictor: Predictor, kept: Sequence[str], tree: TokenTree | None, is_reread: bool
    ) -> list[Proof]:
        """Proofs that cover the wanted stretch. `kept` are words that the writer vouches for."""
        found = list(self._sentences(predictor))
        ends = [0, *(each.end for each in found)]
        wanted = [
            (start, each)
            for start, each in zip(ends, found, strict=False)
            if start < self.end and each.end > self.start
        ]
        proofs = []
        for language in {each.language for _, each in wanted}:
            own = [(start, each.sentence) for start, each in wanted if each.language == language]
            # The style is judged up to the last wanted sentence, and names by all the excerpt.
            context = [each.sentence for each in found if each.language == language]
            mended = self._mended(
                predictor, language, context, [each for _, each in own], kept, tree
            )
            proofs += [
                Proof(
                    self.offset + start,
                    self.offset + sentence.tokens[-1].end,
                    shifted(each.doubts, -start),
                    shifted(each.changes, -start),
                    sentence.is_finished,
                    is_reread,
                    lead=sentence.tokens[0].start - start,
                    language=language,
                )
                for (start, sentence), each in zip(own, mended, strict=True)
            ]
        if ends[-1] < self.end:
            start = self.offset + max(ends[-1], self.start)
            proofs.append(Proof(start, self.offset + self.end, [], [], is_reread=True))
        return proofs

    def _sentences(self, predictor: Predictor) -> Iterator[_Found]:
        """Each language cuts sentences in its own way, and keeps those that seem its own."""
        models = [pack.general_model for pack in predictor.packs]
        found = [
            _Found(sentence, place)
            for place, pack in enumerate(predictor.packs)
            for sentence in read_sentences(self.text, pack.language, self.wrapping)
            if len(models) == 1 or likeliest_for(models, _words(sentence)) == place
        ]
        done = 0
        for each in sorted(found, key=lambda each: each.sentence.tokens[0].start):
            if each.sentence.tokens[0].start >= done:
                done = each.end
                yield each

    def _mended(
        self,
        predictor: Predictor,
        language: int,
        context: list[Sentence],
        sentences: list[Sentence],
        kept: Sequence[str],
        tree: TokenTree | None,
    ) -> list[Mended]:
        pack = predictor.packs[language]
        if not (corrector := pack.corrector):
            return [Mended(each, [], []) for each in sentences]
        style = corrector.style(
            _tokens(context[: context.index(sentences[-1]) + 1]), predictor.typing
        )
        mender = corrector.mender(style, _tokens(context), pack.filter.may_mend, kept)()
        # A writer may ask for the mend of an unfinished sentence, and it should have its capitals.
        whole = [each._replace(is_finished=True) for each in sentences]
        return mender.mend(self.text, whole, tree if pack.method.uses_transformer else None)


def _words(sentence: Sentence) -> list[str]:
    return [token.folded for token in sentence.tokens if token.is_open]


def _tokens(sentences: list[Sentence]) -> tuple[str, ...]:
    """As a model's tokeniser would give them, with their capitals."""
    found = []
    for sentence in sentences:
        found.append(START)
        found += [
            normalise(each.typed) if each.is_open else each.folded for each in sentence.tokens
        ]
    return tuple(found)
