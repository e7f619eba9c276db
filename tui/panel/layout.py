"""Lays out the panel: the candidates, the backoff path and each source's part."""

import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from ngram_tui.editing.offer import Offer, preview
from ngram_tui.predictor import Explanation, Kind
from ngram_tui.predictor.registry import METHODS
from ngram_tui.predictor.suggestion import Step
from ngram_tui.study.wording import arithmetic, decimal, fraction, percent
from ngram_tui.tui.lines import Line, fitted


def bar(share: float, width: int) -> str:
    whole, half = divmod(max(round(min(share, 1) * width * 2), share > 0), 2)
    return ("━" * whole + "╸" * half).ljust(width)[: max(width, 0)]


def _heading(title: str, note: str, width: int) -> Line:
    rule = "─" * (width - cell_len(title + note) - 1 - bool(note))
    return [(title, "strong"), (f" {rule}{' ' * bool(note)}", "faint"), (note, "muted")]


def note_lines(text: str, width: int, look: str = "muted") -> list[Line]:
    return [[(part, look)] for part in textwrap.wrap(text, max(width, 1))]


def candidate_lines(offer: Offer, keys: Sequence[str], width: int) -> Iterator[Line]:
    typed, lead = offer.chosen.typed if offer.chosen else "", max(map(len, keys)) + 2
    yield _heading("Completions" if typed else "Next word", "", width)
    room = min(max([12, *(cell_len(slot.word) + 2 for slot in offer.slots)]), width - lead - 13)
    for place, key in enumerate(keys):
        if not (slot := offer.in_slot(place)):
            yield []
            continue
        is_marked = place == offer.marked
        look, word = "accent" if is_marked else "muted", fitted(preview(slot.word), room)
        known, figure = 0, [(slot.kind.rjust(width - room - lead), "warn")]
        if slot.kind is Kind.COMPLETION:
            known = len(typed)
            figure = [
                (bar(slot.probability, width - room - lead - 7), look),
                (f"{percent(slot.probability):>7}", look),
            ]
        yield [
            ("▸" if is_marked else " ", "accent"),
            (key.ljust(lead - 1), "key"),
            (word[:known], "muted"),
            (word[known:], "strong" if is_marked else "plain"),
            *figure,
        ]


def _step_lines(step: Step, is_answer: bool, width: int, is_brief: bool) -> Iterator[Line]:
    probability, weight, given = arithmetic(step)
    marker, look = (
        ("●", "good") if is_answer else ("●", "plain") if step.contribution else ("○", "muted")
    )
    name = step.name.removesuffix("-gram")
    history = step.history or "(no history)"
    if is_brief:
        verdict = given or ("not here" if step.seen else "unseen")
    else:
        verdict = "answers " * is_answer + percent(step.probability) if step.probability else ""
    room = width - len(name) - len(verdict) - 4
    yield [(f"{marker} {name} ", look), (fitted(history, room, True), look), (f" {verdict}", look)]
    if is_brief:
        return
    if not step.seen:
        detail, result = "history never seen: back off", ""
    elif not step.probability:
        detail, result = f"{fraction(step)}: word not seen here", ""
    else:
        detail = probability if step.count is None else fraction(step).replace(" ", "")
        detail, result = f"{detail} × {weight}", f"= {given}" if step.contribution else given
    yield [("│ ", "faint"), (fitted(detail, width - 2 - len(result)), "muted"), (result, look)]


def _total_line(label: str, value: str, look: str, width: int) -> Line:
    return [(fitted(label, width - len(value)), look), (value, look)]


def path_lines(word: str, explanation: Explanation, width: int, is_brief: bool) -> Iterator[Line]:
    steps, answered = explanation.steps, explanation.answered
    is_vote = METHODS[explanation.method].is_vote
    title = f"{'Votes for' if is_vote else 'Path to'} “{fitted(word, 12).rstrip()}”"
    yield _heading(title, explanation.method if width > 40 else "", width)
    if is_vote:
        steps = tuple(sorted((s for s in steps if s.probability), key=lambda s: -s.contribution))
    listed = steps[:5] if is_vote else steps
    for step in listed:
        yield from _step_lines(step, step is answered and not is_vote, width, is_brief)
    if others := steps[len(listed) :]:
        rest = decimal(sum(step.contribution for step in others))
        yield _total_line(f"● {len(others)} more votes", rest, "plain", width)
    if explanation.floor:
        yield _total_line("● any word at all", decimal(explanation.floor), "muted", width)
    label = "╰ result" if explanation.backs_off else "╰ sum"
    yield _total_line(label, decimal(explanation.total), "strong", width)


def influence_lines(explanation: Explanation, width: int) -> Iterator[Line]:
    yield _heading("Sources", "share of the candidates" if width > 40 else "", width)
    for place, influence in enumerate(explanation.influences):
        factor = f"×{influence.factor:.{2 if influence.factor < 100 else 0}f}" if place else ""
        look = "good" if influence.factor > 1.05 else "warn" if influence.factor < 0.95 else "muted"
        is_last = place + 1 == len(explanation.influences)
        yield [
            (f"{influence.source:14}", "plain"),
            (f"{fitted(factor, 7)}", look),
            (bar(influence.share, width - 28), "accent" if is_last else "faint"),
            (f"{percent(influence.share):>7}", "accent" if is_last else "muted"),
        ]
