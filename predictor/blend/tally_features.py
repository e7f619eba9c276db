"""Features from the counts of the document or of the personal model."""

import math

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend.source import TINY, Candidates, padded, regularity
from ngram_tui.predictor.document.tally import HISTORY, FollowerCounts, Tally

_ORDERS = range(1, HISTORY + 2)
FEATURES = ("log lift", "log lift of frequency", *(f"{order}-gram" for order in _ORDERS))
FACTS = tuple(f"{order}-gram {size}" for order in _ORDERS for size in ("total", "kinds"))
PROPOSED = 4  # words are proposed for each length of history
# The smoothing is Witten-Bell's, with a strong prior. A history leaves `_DOUBT_A_KIND` counts to
# the shorter one for each distinct word that followed it. The empty history leaves `_DOUBT_A_WORD`
# counts to the n-gram models for each word that was counted, and `_LEAST_DOUBT` more.
_DOUBT_A_KIND, _DOUBT_A_WORD, _LEAST_DOUBT = 3, 10, 500
_PSEUDO_COUNT = 0.3


def describe(
    tally: Tally, keys: list[str], candidates: Candidates, rows: Floats, least: int, typed: str = ""
) -> list[float]:
    """Fill the rows, improve the candidates' chances, and return the facts.

    Words counted fewer than `least` times are ignored. If the tally has counted the unfinished word
    at the cursor, give it as `typed`. That one use is left out, since it is no evidence for itself.
    """
    histories: list[FollowerCounts] = []
    sizes: list[tuple[int, int]] = []  # the total and the number of kinds
    own: list[int] = []
    for key in keys:
        if not (seen := tally.after(key)):
            break
        count = seen.counts([typed])[0] if typed else 0
        histories.append(seen)
        own.append(count > 0)
        sizes.append((seen.total - (count > 0), len(seen) - (count == 1)))
    facts = padded([math.log1p(size) for pair in sizes for size in pair], len(FACTS))
    if not histories:
        return facts
    counts = np.array([seen.counts(candidates.texts) for seen in histories], np.float32)
    if own[0]:
        counts[:, -1] -= own
    if least > 1:
        counts *= counts[0] >= least
    kept, shares = 1.0, []
    for length, (total, kinds) in reversed(list(enumerate(sizes))):
        doubt = _DOUBT_A_KIND * kinds + 1 if length else _DOUBT_A_WORD * total + _LEAST_DOUBT
        shares.append(kept / (total + doubt))
        kept *= doubt / (total + doubt)
    prior = candidates.chances
    candidates.chances = np.dot(shares[::-1], counts) + kept * prior
    rows[0] = (candidates.chances + TINY) / (prior + TINY)
    rows[1] = (counts[0] + _PSEUDO_COUNT) / (sizes[0][0] * candidates.frequencies + _PSEUDO_COUNT)
    rows[2 : 2 + len(counts)] = counts + 1
    np.log(rows[: 2 + len(counts)], out=rows[: 2 + len(counts)])
    return facts


def repeat_chance(tally: Tally, keys: list[str], text: str) -> float:
    seen = tally.after(keys[-1])
    return regularity(seen.counts([text])[0], seen.total) if seen else 0
