"""A quick guess at what follows some words that are not typed yet.

To rank by the whole blend would take as long again as the key itself, for each guess. So this asks
one model alone: the transformer if it has answered, and otherwise the main n-gram model.
"""

from collections.abc import Sequence
from functools import lru_cache

from ngram_tui.predictor.blend.sources.transformer import TransformerSource
from ngram_tui.predictor.contributors import replies
from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.models.model import History
from ngram_tui.predictor.neural.pieces import NextToken, Pieces
from ngram_tui.predictor.neural.runs import MOST_BRANCH_TOKENS
from ngram_tui.storage.model.followers import as_ids
from ngram_tui.text.letters import lower
from ngram_tui.text.tokens import normalise, split

Followers = list[tuple[str, float]]  # words, or a comma, each with its probability

_GUESSES = 3
_LEAST_WHOLENESS = 0.5  # a token that mostly begins longer words is no guess at a word


def can_guess(request: Request) -> bool:
    method = request.pack.method.ngrams
    is_usable = method.gives_probabilities and method.model.info.unit == "words"
    return is_usable and not request.query.cursor.lead


def followers(request: Request, phrases: Sequence[str]) -> list[Followers]:
    """Each phrase starts where the word at the cursor does."""
    return _by_transformer(request, phrases) or [by_ngrams(request, each) for each in phrases]


def by_ngrams(request: Request, phrase: str) -> Followers:
    method, cursor = request.pack.method.ngrams, request.query.cursor
    before = (*cursor.before[-method.order :], *split(phrase))
    found = _after_history(method, method.model.history(before, method.history_length))
    if not (opening := replies.openings(request).get(lower(phrase))):
        return found
    comma = opening[1]
    return [(",", comma), *((text, (1 - comma) * p) for text, p in found if text != ",")]


@lru_cache(20_000)
def _after_history(method: NgramMethod, history: History) -> Followers:
    file, mixture = method.model.file, method.mixture(history)
    ids = [*mixture.propose(file.starting_with(""), _GUESSES)]
    ids += [comma.id] if (comma := file.find(",")) else []
    words = map(file.word, ids)
    found = zip(words, mixture.scores(as_ids(ids)).tolist(), strict=True)
    return [
        (word.spelling, p)
        for word, p in found
        if word.text not in method.model.language.hesitations
    ]


def _by_transformer(request: Request, phrases: Sequence[str]) -> list[Followers] | None:
    has_answered = TransformerSource.name in request.query.notes  # or else it has enough to do
    transformer = request.resources.transformer() if has_answered else None
    if not (transformer and (pieces := transformer.pieces)):
        return None
    passage = transformer.passage(request.query, pieces)
    branches = [pieces.encode(passage.lead + normalise(each)) for each in phrases]
    if sum(map(len, branches)) > MOST_BRANCH_TOKENS:
        return None
    answers = transformer.read(passage, branches)
    return [_likeliest(pieces, each) for each in answers or ()]


def _likeliest(pieces: Pieces, answer: NextToken) -> Followers:
    """Only words of one token are guessed, since a longer one would take another run."""
    found = [
        (text.lstrip(), probability * wholeness)
        for token, text, probability in pieces.likeliest(answer, " ", _GUESSES)[0]
        if (wholeness := pieces.wholeness.item(token)) > _LEAST_WHOLENESS
    ]
    found.append((",", answer.probabilities.item(pieces.of_run(",")[0])))
    return [(text, probability / answer.word_ends) for text, probability in found]
