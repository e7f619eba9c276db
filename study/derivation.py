"""The full arithmetic behind one word's probability, with each discount and weight derived."""

from collections.abc import Iterator
from functools import singledispatch

from ngram_tui.plural import counted
from ngram_tui.predictor import Explanation
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.methods.interpolation import Interpolation
from ngram_tui.predictor.methods.katz import Katz, good_turing
from ngram_tui.predictor.methods.kneser_ney import KneserNey, estimate_discounts
from ngram_tui.predictor.methods.mixture import Term
from ngram_tui.predictor.methods.single_order import Laplace
from ngram_tui.predictor.methods.stored import Stored
from ngram_tui.predictor.methods.stupid_backoff import StupidBackoff
from ngram_tui.predictor.suggestion import Step
from ngram_tui.study import wording
from ngram_tui.study.wording import count

Row = tuple[str, str]  # a figure's name, and the working that gives it
Section = tuple[str, list[Row]]


def _figure(value: float) -> str:
    return f"{value:.4g}"


def _kept(term: Term) -> tuple[float, int]:
    """Return the sum of a history's discounted counts, and how many words follow the history."""
    assert term.followers and term.discounts is not None
    histogram = term.followers.histogram(term.column)
    return float(histogram[-1] - histogram[:-1] @ term.discounts), int(histogram[:-1].sum())


@singledispatch
def _discount_rows(method: NgramMethod, step: Step, order: int) -> Iterator[Row]:
    """Explain how much the method takes off a word's count. Each method registers its own."""
    yield from ()


@singledispatch
def _backoff_rows(method: NgramMethod, step: Step, term: Term, order: int) -> Iterator[Row]:
    """Explain the weight that passes to the next shorter history. Each method registers its own."""
    yield from ()


@_discount_rows.register
def _(method: KneserNey, step: Step, order: int) -> Iterator[Row]:
    tally, k = method.counts_of_counts(order), min(step.count or 0, 3)
    if not estimate_discounts(tally):
        yield (
            f"discount D{k}",
            f"{_figure(step.discount)}, a fallback: too little text to estimate it",
        )
        return
    ratio = tally[1] / (tally[1] + 2 * tally[2])
    yield "n1 to n4", f"{' · '.join(map(count, tally[1:5]))}: {step.name}s by count"
    yield "Y", f"n1 / (n1 + 2 n2) = {_figure(ratio)}"
    yield f"discount D{k}", f"{k} − {k + 1} Y n{k + 1} / n{k} = {_figure(step.discount)}"


@_backoff_rows.register
def _(method: KneserNey, step: Step, term: Term, order: int) -> Iterator[Row]:
    kept, words = _kept(term)
    freed, followers = term.total - kept, counted(words, "follower")
    yield (
        "freed",
        f"{count(round(freed, 2))}: the discounts of {followers}, and pruned counts",
    )
    yield (
        "backoff weight γ",
        f"{count(round(freed, 2))} / {count(term.total)} = {_figure(term.passed or 0)}",
    )


@_discount_rows.register
def _(method: Katz, step: Step, order: int) -> Iterator[Row]:
    tally, seen = method.counts_of_counts(order), step.count or 0
    if not step.discount:
        yield "discount", "0: counts above 5 are trusted"
    elif not good_turing(tally):
        yield "discount", f"{_figure(step.discount)}, a fallback: Good-Turing fails on this text"
    else:
        adjusted = (seen + 1) * tally[seen + 1] / tally[seen]
        yield (
            "Good-Turing c*",
            f"{seen + 1} × {tally[seen + 1]:,} / {tally[seen]:,} = {_figure(adjusted)}",
        )
        reserved = f"6 × {tally[6]:,} / {tally[1]:,}"
        yield "discount", f"({seen} − c*) / (1 − {reserved}) = {_figure(step.discount)}"


@_backoff_rows.register
def _(method: Katz, step: Step, term: Term, order: int) -> Iterator[Row]:
    kept, _ = _kept(term)
    freed = 1 - kept / term.total
    yield "freed", f"1 − {count(round(kept, 2))} / {count(term.total)} = {_figure(freed)}"
    below = "the next order's probability" if order > 1 else "an even share for every word"
    if term.passed:
        yield "unseen words", f"have {_figure(freed / term.passed)} of {below}"
        yield (
            "backoff weight α",
            f"{_figure(freed)} / {_figure(freed / term.passed)} = {_figure(term.passed)}",
        )


@_backoff_rows.register
def _(method: Interpolation, step: Step, term: Term, order: int) -> Iterator[Row]:
    own, lower = method.weights[order], sum(method.weights[: order + 1])
    source = (
        "fitted on the tuning slice" if method.model.info.interpolation_weights else "all equal"
    )
    yield "weight λ", f"{_figure(own)} of {_figure(lower)} for this order and all below ({source})"
    yield "passes on", f"1 − λ's share, and any pruned counts = {_figure(term.passed or 0)}"


@_backoff_rows.register
def _(method: StupidBackoff, step: Step, term: Term, order: int) -> Iterator[Row]:
    yield "backoff weight", f"{_figure(term.passed or 0)}, the same at every step"


@_backoff_rows.register
def _(method: Stored, step: Step, term: Term, order: int) -> Iterator[Row]:
    if order > 1:
        yield (
            "backoff weight",
            f"{_figure(term.passed or 0)}, as the model lists it for this history",
        )


@_discount_rows.register
def _(method: Laplace, step: Step, order: int) -> Iterator[Row]:
    added, size, total = method.added, method.model.size, step.total or 0
    yield "k", f"{_figure(added)} is added to the count of each of the V = {size:,} tokens"
    seen = count(round(total - added * size))
    yield "total", f"{seen} after this history + k × V = {count(total)}"


def _step_rows(method: NgramMethod, step: Step, term: Term) -> Iterator[Row]:
    order = len(term.context) + 1
    if not step.seen:
        weight = "" if term.passed is None else f", so its backoff weight is {_figure(term.passed)}"
        yield "history", f"never seen{weight}"
        return
    if step.count is not None and step.total is not None:
        kind = "continuation count" if step.continuation else "count"
        meaning = ": different words before it" * step.continuation
        yield kind, f"{count(step.count)} of {count(step.total)}{meaning}"
    if step.probability:
        yield from _discount_rows(method, step, order)
        yield "own probability", f"{wording.fraction(step)} = {_figure(step.probability)}"
        factors = f"{_figure(step.probability)} × weight {_figure(step.weight)}"
        product = f"{factors} = {_figure(step.contribution)}"
        yield "adds", product if step.contribution else "nothing: a longer history has answered"
    elif step.count is None:
        yield "own probability", "not listed"
    yield from _backoff_rows(method, step, term, order)


def derive(method: NgramMethod, explanation: Explanation) -> list[Section]:
    """Return a section for each step of the explanation, then the sum, then the blend."""
    terms = method.mixture(explanation.context).terms
    sections = [
        (f"{step.name}, after {wording.history(step)}", list(_step_rows(method, step, term)))
        for step, term in zip(explanation.steps, terms, strict=True)
    ]
    parts = [
        each for each in [*(s.contribution for s in explanation.steps), explanation.floor] if each
    ]
    working = f"{' + '.join(map(_figure, parts))} = " * (len(parts) > 1)
    total = [("sum", working + _figure(explanation.total))]
    if explanation.floor:
        total.insert(
            0, ("any word at all", f"{_figure(explanation.floor)}, the same for every word")
        )
    if not method.is_vote:
        total.insert(0, ("a weight", "is the product of what all longer histories pass on"))
    sections.append(("Together", total))
    if explanation.influences:
        first, *others = explanation.influences
        rows = [
            (first.source, f"{_figure(first.share)} of the candidates that fit the typed letters")
        ]
        rows += [(each.source, f"× {each.factor:.3g} = {_figure(each.share)}") for each in others]
        sections.append(("The blend, as each source is heard", rows))
    return sections
