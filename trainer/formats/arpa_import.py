"""Turns an ARPA file into a model to type with."""

from collections.abc import Iterator
from math import ceil
from pathlib import Path

import polars as pl

from ngram_tui.errors import SourceError
from ngram_tui.progress import Report
from ngram_tui.storage.model.info import MARKERS, ModelInfo
from ngram_tui.text.casing import capitalised
from ngram_tui.text.letters import lower
from ngram_tui.trainer.formats.arpa_parser import parse_arpa
from ngram_tui.trainer.formats.stored_model import write_stored
from ngram_tui.trainer.options import TrainOptions
from ngram_tui.trainer.pipeline.vocabulary import identify_language

# These come from the measured peak memory of imports.
_FIXED_BYTES = 350_000_000
_BYTES_PER_WORD, _BYTES_PER_NGRAM, _BYTES_PER_NGRAM_WORD = 400, 75, 24


def _memory_needed(counts: list[int]) -> int:
    """Estimate the bytes that an import needs, from the number of n-grams of each order."""
    ngrams = sum(
        count * (_BYTES_PER_NGRAM + _BYTES_PER_NGRAM_WORD * order)
        for order, count in enumerate(counts, 1)
    )
    return _FIXED_BYTES + _BYTES_PER_WORD * counts[0] + ngrams


def import_arpa(
    target: Path,
    name: str,
    pieces: Iterator[str],
    report: Report,
    memory: int = TrainOptions.memory,
) -> ModelInfo:
    def check_counts(counts: list[int]) -> None:
        if (needed := _memory_needed(counts)) > memory:
            raise SourceError(
                f"{name}: its {sum(counts):,} n-grams do not fit in the memory budget. "
                f"Add --memory {ceil(needed / 1e8) / 10}G, or import a pruned model."
            )

    listed, orders = parse_arpa(name, pieces, check_counts)
    listed = [word.lower() if word.lower() in MARKERS else word for word in listed]
    folded = list(map(lower, listed))
    language = identify_language(
        pl.DataFrame({"word": folded, "count": 10 ** orders[0].log_probabilities})
    )
    if language.has_dotless_i:
        folded = [lower(word, language) for word in listed]
    # A model that tells "The" from "the" must keep doing so.
    fold_case = len(set(folded)) == len(set(listed))
    words = spellings = listed
    if fold_case:
        is_one_case = (
            not any(word.islower() for word in listed if word not in MARKERS) or listed == folded
        )
        words = folded
        if is_one_case:
            spellings = [capitalised(w) if w in language.always_capital else w for w in folded]
    table = pl.DataFrame({"word": words, "spelling": spellings})
    facts = {"fold_case": fold_case, "punctuation": "." in listed, "language": language.code}
    return write_stored(target, table, orders, report, None, **facts)
