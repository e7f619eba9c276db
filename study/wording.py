"""Puts figures and explanations into words, for both the screen and the command line."""

import math

from ngram_tui.predictor.suggestion import Step
from ngram_tui.storage.model.info import END, START, UNKNOWN
from ngram_tui.text.tokens import ADDRESS, NUMBER

_PLAIN = {
    START: "(start)",
    END: "(end)",
    UNKNOWN: "(unknown)",
    NUMBER: "(number)",
    ADDRESS: "(link)",
}


def percent(share: float) -> str:
    """Format a share to two significant figures, and never in scientific notation."""
    if share <= 0 or not math.isfinite(share):
        return "0%"
    if share < 1e-5:
        return "<0.001%"
    value = float(f"{100 * share:.2g}") if share < 1 else 100 * share
    return f"{value:.{min(max(1 - math.floor(math.log10(value)), 0), 3)}f}%"


def decimal(value: float) -> str:
    if value == 0:
        return "0"
    return f"{value:.4f}" if value >= 0.001 else f"{value:.1e}"


def count(value: float) -> str:
    return f"{value:,.0f}" if value == round(value) else f"{value:,.2f}"


def short_count(value: float) -> str:
    if value < 10_000:
        return f"{value:,.0f}"
    return f"{value / 1e3:.0f}k" if value < 999_500 else f"{value / 1e6:.1f}M"


def history(step: Step) -> str:
    return " ".join(_PLAIN.get(token, token) for token in step.history.split(" ")) or "any word"


def fraction(step: Step) -> str:
    """Show the counts that a step's probability comes from, or say why there are none."""
    if step.count is None or step.total is None:
        return "listed" if step.probability else "not listed" if step.seen else "unseen history"
    if not step.seen:
        return "unseen history"
    counted = count(step.count)
    if step.discount:
        counted = f"({counted} {'−' if step.discount > 0 else '+'} {count(abs(step.discount))})"
    return f"{counted} / {count(step.total)}"


def arithmetic(step: Step) -> tuple[str, str, str]:
    """Format a step's probability, its weight, and what it adds to the total."""
    if not step.probability:
        return "", "", ""
    given = decimal(step.contribution) if step.contribution else "not used"
    return decimal(step.probability), decimal(step.weight), given
