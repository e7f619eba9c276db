"""Finds the misspellings among the blend's candidates, so that none is taught back."""

from collections.abc import Sequence

from ngram_tui.predictor.blend.models import BlendModels
from ngram_tui.predictor.document.tally import Tally, spellings_context
from ngram_tui.predictor.query import Query
from ngram_tui.predictor.spelling.misspellings import misspellings
from ngram_tui.predictor.spelling.own_words import Use


def misspellings_among(texts: Sequence[str], query: Query, models: BlendModels) -> dict[str, str]:
    """Each with the word that is meant. The starter's words and added ones are taken as right."""
    general = (models.starter or models.main).model.file
    if not (unlisted := [text for text in texts if text.isalpha() and not general.find(text)]):
        return {}
    added = models.corrector.added()
    tallies: list[Tally] = [query.document, *filter(None, [models.personal])]
    uses = {text: _use(text, tallies) for text in unlisted if text not in added}
    return misspellings(models.corrector.speller(), uses, query.style) if uses else {}


def _use(text: str, tallies: Sequence[Tally]) -> Use:
    use = Use.NEVER
    for tally in tallies:
        if (seen := tally.after(spellings_context(text))) and (spellings := seen.best("", 1)):
            return Use.of(text, spellings[0])
        if (words := tally.after("")) and words.counts([text])[0]:
            use = Use.AS_WORD
    return use
