"""Corrects a whole text, with the decoder that mends sentences in the editor."""

from collections.abc import Iterator
from itertools import islice

from ngram_tui.errors import MethodError
from ngram_tui.predictor import Predictor
from ngram_tui.predictor.blend.models import BlendModels
from ngram_tui.predictor.opening.language_models import LanguageModels
from ngram_tui.predictor.spelling.corrector import Corrector
from ngram_tui.predictor.spelling.sentences import read_sentences
from ngram_tui.predictor.spelling.typing_style import AUTO
from ngram_tui.predictor.suggestion import Change
from ngram_tui.progress import Report, silent
from ngram_tui.study.sentences import require_probabilities
from ngram_tui.text.paragraphs import JUDGED_LINES, Wrapping
from ngram_tui.text.tokens import split

_SENTENCES_AT_ONCE = 2000
_JUDGED = 1_000_000  # characters, from which the style and the writer's own words are told


def _corrector(predictor: Predictor) -> Corrector:
    """A method other than the blend takes the place of its n-grams."""
    if corrector := predictor.packs[0].corrector:
        return corrector
    ngrams = predictor.method.ngrams
    require_probabilities(ngrams)
    if ngrams.model.info.unit != "words":
        raise MethodError(
            f"{ngrams.model.file.path}: correction needs words. "
            "Train without --raw or --characters."
        )
    models = LanguageModels(predictor.resources, predictor.options)
    return BlendModels(models, ngrams.order, ngrams).corrector


def corrections(predictor: Predictor, text: str, report: Report = silent) -> Iterator[Change]:
    corrector, pack, tokens = _corrector(predictor), predictor.packs[0], split(text[:_JUDGED])
    style = predictor.options.typing
    style = corrector.style_of_whole(tokens) if style == AUTO else style
    predictor.resources.personal.refresh()
    mender = corrector.mender(style, tokens, pack.filter.may_mend)()
    tree = predictor.resources.token_tree() if pack.method.uses_transformer else None
    wrapping = Wrapping.of(text.split("\n", JUDGED_LINES))
    sentences = read_sentences(text, pack.language, wrapping)
    while some := list(islice(sentences, _SENTENCES_AT_ONCE)):
        for mended in mender.mend(text, some, tree, report):
            yield from mended.changes
        if len(some) == _SENTENCES_AT_ONCE:
            report("Checking", some[-1].tokens[-1].end / len(text))
