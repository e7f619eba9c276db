"""Writes a model under one method as an ARPA file."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
import polars as pl

from ngram_tui.arrays import Floats, Ints
from ngram_tui.errors import MethodError, NgramError, reason
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.methods.mixture import stored_probability
from ngram_tui.predictor.methods.smoothing import Context, Smoothing
from ngram_tui.predictor.methods.stored import Stored
from ngram_tui.progress import Report
from ngram_tui.storage.files.atomic import replacing
from ngram_tui.storage.model.info import START_ID
from ngram_tui.storage.model.keys import KeyCodec
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.storage.model.schema import LOG_SCALE
from ngram_tui.storage.model.shortlists import ledgers

_ROWS_AT_ONCE = 500_000


@dataclass
class _Order:
    context_keys: Ints
    backoffs: Floats  # of each context
    keys: Ints
    probabilities: Floats


def _stored_orders(method: NgramMethod) -> Iterator[_Order]:
    file = method.model.file
    for pattern in Pattern.ngram(method.order).lineage():
        (context_keys, backoffs), (keys, levels) = (
            file.all_contexts(pattern),
            file.all_followers(pattern),
        )
        yield _Order(context_keys, 10 ** (backoffs / LOG_SCALE), keys, stored_probability(levels))


def _smoothed_orders(method: Smoothing) -> Iterator[_Order]:
    """The method's own recursion, applied to all contexts of an order at once."""
    file, codec, size = method.model.file, method.model.info.keys, method.model.size
    # Order 0 is uniform, and order 1 lists every word, seen or not.
    keys = np.arange(size + 1)
    counts, totals, probabilities = np.zeros_like(keys), np.ones(1), np.full(size + 1, 1 / size)
    for order, pattern in enumerate(Pattern.ngram(method.order).lineage(), 1):
        contexts, followers = file.all_contexts(pattern), file.all_followers(pattern)
        column, parents = 1 + method.column(order), codec.owner(contexts[0])
        owners, words = codec.owner(followers[0]), codec.word(followers[0])
        below = np.searchsorted(keys, codec.pack(parents[owners], words))
        ledger_below = ledgers(owners, counts[below], len(parents))
        ledger = ledgers(owners, followers[column], len(parents))
        share = method.share(
            Context(order, contexts[column], ledger, ledger_below.view, totals[parents])
        )
        totals, weights, passed = (np.broadcast_to(part, len(parents)) for part in share)
        counts = followers[column]
        own = (counts - method.discounts[order].take(counts, mode="clip")) * (weights / totals)[
            owners
        ]
        own += 0 if method.backs_off else passed[owners] * probabilities[below]
        if order == 1:
            probabilities *= passed[0]
            probabilities[words], probabilities[START_ID] = own, 1  # as lmplz writes it
            counts = np.bincount(words, counts, size + 1).astype(np.int64)
        else:
            keys, probabilities = followers[0], own
        yield _Order(contexts[0], passed, keys, probabilities)


def _write_order(
    orders: list[_Order], order: int, words: pl.Series, codec: KeyCodec, out: IO[bytes]
) -> None:
    for start in range(0, len(orders[order - 1].keys), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        keys, ngram = orders[order - 1].keys[rows], []
        last = codec.word(keys)
        for shorter in orders[order - 1 : 0 : -1]:
            keys = shorter.context_keys[codec.owner(keys)]
            ngram.append(codec.word(keys))
        ngram.append(last)
        columns = {
            "probability": np.log10(np.maximum(orders[order - 1].probabilities[rows], 1e-99)),
            "ngram": pl.select(
                pl.concat_str([words[ids] for ids in ngram], separator=" ")
            ).to_series(),
        }
        if order < len(orders):
            columns["backoff"] = _log_backoffs(orders, ngram, codec)
        text = pl.DataFrame(columns).write_csv(
            include_header=False, separator="\t", quote_style="never", float_precision=7
        )
        out.write(text.encode())


def _log_backoffs(orders: list[_Order], ngram: list[Ints], codec: KeyCodec) -> Floats:
    """Of n-grams as contexts; 0 for those that nothing follows."""
    contexts, found = np.zeros(len(ngram[0]), np.int64), np.ones(len(ngram[0]), bool)
    for longer, ids in zip(orders[1:], reversed(ngram), strict=False):
        if not len(longer.context_keys):
            return np.zeros(len(found))
        wanted = codec.pack(contexts, ids)
        contexts = np.minimum(
            np.searchsorted(longer.context_keys, wanted), len(longer.context_keys) - 1
        )
        found &= longer.context_keys[contexts] == wanted
    return np.log10(np.maximum(orders[len(ngram)].backoffs[contexts], 1e-99)) * found + 0.0


def export_arpa(method: NgramMethod, target: Path, report: Report) -> None:
    if isinstance(method, Smoothing) and method.sums_to_one:
        computed = _smoothed_orders(method)
    elif isinstance(method, Stored):
        computed = _stored_orders(method)
    else:
        raise MethodError(
            f"{target}: ARPA cannot express {method.name}. "
            "Choose --method kneser-ney, katz or interpolation."
        )
    orders = []
    for order in computed:
        orders.append(order)
        report("Computing", len(orders) / method.order)
    info = method.model.info
    words = pl.Series(method.model.file.texts(range(info.vocabulary)))
    counts = "".join(f"ngram {at}={len(order.keys)}\n" for at, order in enumerate(orders, 1))
    try:
        with replacing(target) as scratch, _open(scratch, target.suffix == ".gz") as out:
            out.write(f"\\data\\\n{counts}".encode())
            for at in range(1, len(orders) + 1):
                report("Writing", (at - 1) / len(orders))
                out.write(f"\n\\{at}-grams:\n".encode())
                _write_order(orders, at, words, info.keys, out)
            out.write(b"\n\\end\\\n")
    except OSError as error:
        raise NgramError(
            f"{target}: cannot be written ({reason(error)}). Choose another path."
        ) from error


def _open(path: Path, is_packed: bool) -> IO[bytes]:
    return gzip.open(path, "wb", 3) if is_packed else path.open("wb")  # type: ignore[return-value]
