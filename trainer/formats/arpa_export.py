"""Writes the probabilities that one method gives a model as an ARPA file."""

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
from ngram_tui.predictor.methods.smoothing import Share, Smoothing
from ngram_tui.predictor.methods.stored import Stored, backoff_weight
from ngram_tui.progress import Report
from ngram_tui.storage.files.atomic import replacing
from ngram_tui.storage.model.contexts import Contexts, places_in
from ngram_tui.storage.model.info import START_ID
from ngram_tui.storage.model.keys import KeyCodec
from ngram_tui.storage.model.patterns import Pattern

_ROWS_AT_ONCE = 500_000


@dataclass
class _Order:
    context_keys: Ints
    backoffs: Floats  # of each context
    keys: Ints
    probabilities: Floats


def _all_contexts(method: NgramMethod) -> Iterator[Contexts]:
    contexts = None
    for pattern in Pattern.ngram(method.order).lineage():
        yield (contexts := Contexts(method.model.file.bulk, pattern, contexts))


def _stored_orders(method: NgramMethod) -> Iterator[_Order]:
    for contexts in _all_contexts(method):
        keys, levels = contexts.followers
        backoffs = backoff_weight(contexts.totals[0])
        yield _Order(contexts.keys, backoffs, keys, stored_probability(levels))


def _smoothed_orders(method: Smoothing) -> Iterator[_Order]:
    """Apply the method's own recursion to all the contexts of an order at once."""
    codec, size, shares = method.model.info.keys, method.model.size, None
    for order, contexts in enumerate(_all_contexts(method), 1):
        shares, column = method.shares(order, contexts, shares), method.column(order)
        if order == 1:  # Order 1 lists every word, seen or not, and backs off to equal shares.
            keys = np.arange(size + 1)
            counts = contexts.values(np.zeros_like(keys), keys, column)
            probabilities = method.raised(order, shares, counts, 1 / size)
            probabilities[START_ID] = 1  # as lmplz writes it
        else:
            owners, followers = contexts.owners, contexts.followers
            below = keys.searchsorted(
                codec.pack(contexts.parents[owners], codec.word(followers[0]))
            )
            share = Share(*(part[owners] for part in shares))
            probabilities = method.raised(order, share, followers[column + 1], probabilities[below])
            keys = followers[0]
        yield _Order(contexts.keys, shares.passed, keys, probabilities)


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
    """Return the log backoff weight of each n-gram as a context, or 0 if nothing follows it."""
    contexts: Ints = np.zeros(len(ngram[0]), np.int64)
    for longer, ids in zip(orders[1:], reversed(ngram), strict=False):
        # An absent context packs to a negative key, which is absent too.
        contexts = places_in(longer.context_keys, codec.pack(contexts, ids))
    backoffs = np.append(orders[len(ngram)].backoffs, 1)[contexts]
    return np.log10(np.maximum(backoffs, 1e-99))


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
