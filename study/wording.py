"""Figures and explanations in words, the same in the panel and on the command line."""

from ngram_tui.predictor.suggestion import Step


def percent(share: float) -> str:
    if share >= 0.001:
        return f"{share:.1%}"
    return f"{share:.3%}" if share >= 1e-5 else f"{share:.0e}"


def decimal(value: float) -> str:
    if value == 0:
        return "0"
    return f"{value:.4f}" if value >= 0.001 else f"{value:.1e}"


def _count(value: float) -> str:
    return f"{value:,.0f}" if value == round(value) else f"{value:,.2f}"


def fraction(step: Step) -> str:
    """Where a step's probability comes from, or why it has none."""
    if step.count is None or step.total is None:
        return "listed" if step.probability else "not listed" if step.seen else "unseen history"
    if not step.seen:
        return "unseen history"
    count = _count(step.count)
    if step.discount:
        count = f"({count} {'−' if step.discount > 0 else '+'} {_count(abs(step.discount))})"
    return f"{count} / {_count(step.total)}"


def arithmetic(step: Step) -> tuple[str, str, str]:
    """A step's probability, its weight, and what it gives."""
    if not step.probability:
        return "", "", ""
    given = decimal(step.contribution) if step.contribution else "not used"
    return decimal(step.probability), decimal(step.weight), given
