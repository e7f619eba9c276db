"""The backoff path to one word, and the way from its probability to the figure in the list."""

from collections.abc import Iterable, Iterator

from ngram_tui.predictor import Explanation
from ngram_tui.predictor.registry import METHODS
from ngram_tui.predictor.suggestion import Step
from ngram_tui.study.bars import bar
from ngram_tui.study.wording import history, percent, short_count
from ngram_tui.tui.lines import Line, fitted, heading, width_of
from ngram_tui.tui.panel.parts import FIGURE, labelled

_WIDE = 46  # cells, from which the counts have a column of their own
_BRIEF_WIDE = 70  # cells, from which a brief row also says what its step passes on
_ORDER, _SEEN, _BAR, _ONWARD = 9, 14, 6, 18
_MOST_VOTES = 5
_NOTICEABLE = 0.005  # a change of share


def _seen(step: Step) -> str:
    if not step.seen:
        return "history unseen"
    if step.count is None or step.total is None:
        return f"gives {percent(step.probability)}" if step.probability else "not listed"
    added = f"+{-step.discount:.2g}" * (step.discount < 0)
    return f"{short_count(step.count)}{added} of {short_count(step.total)}"


def _onward(step: Step, backs_off: bool, is_answer: bool, is_last: bool, is_wide: bool) -> str:
    """What happens between a step and the next."""
    passed = step.passed
    if backs_off and step.probability:
        return "answers" if is_answer else "not needed"
    if is_last or passed is None:
        return "answers" * is_answer
    if not step.seen or backs_off:
        cost = "" if passed == 1 else f" × {percent(passed)}"
        return f"backs off{cost}"
    passing = f"passes {'on ' * is_wide}{percent(passed)}"
    return f"answers first, {passing}" if is_answer and is_wide else passing


def _marker(step: Step, is_answer: bool) -> tuple[str, str]:
    """A step's sign, and its look."""
    if is_answer:
        return "▶", "good"
    return ("●", "plain") if step.contribution else ("○", "muted")


def _title(word: str, is_vote: bool) -> str:
    return f"{'Votes for' if is_vote else 'Backoff path to'} “{fitted(word, 14).rstrip()}”"


def _by_weight(steps: Iterable[Step]) -> list[Step]:
    return sorted((step for step in steps if step.probability), key=lambda step: -step.contribution)


def _step_lines(step: Step, explanation: Explanation, is_vote: bool, width: int) -> Iterator[Line]:
    is_answer, is_wide = step is explanation.answered and not is_vote, width >= _WIDE
    marker, look = _marker(step, is_answer)
    share = step.contribution / explanation.total if explanation.total else 0
    adds = (percent(step.contribution) if step.contribution else "").rjust(FIGURE)
    onward = _onward(step, explanation.backs_off, is_answer, step is explanation.steps[-1], is_wide)
    drawn = (bar(share, _BAR - (not is_wide)), "good" if is_answer else "accent")
    lead = (f"{marker} {step.name}".ljust(_ORDER), look)
    if is_wide:
        room = width - _ORDER - _SEEN - 1 - _BAR - FIGURE + 1
        counts = f"{_seen(step):>{_SEEN}} "
        yield [
            lead,
            (fitted(history(step), room, True), look),
            (counts, look),
            drawn,
            (adds[1:], look),
        ]
        if onward and not is_vote:
            yield [("│".ljust(_ORDER), "faint"), (onward, "good" if is_answer else "muted")]
    else:
        yield [lead, (fitted(history(step), width - _ORDER - FIGURE, True), look), (adds, look)]
        seen = _seen(step)
        said = fitted(f"{seen}, {onward}" if onward else seen, width - 2 - (_BAR - 1) * (share > 0))
        yield [("│ ", "faint"), (said, "good" if is_answer else "muted"), *[drawn] * (share > 0)]


def path_lines(word: str, explanation: Explanation, width: int) -> Iterator[Line]:
    steps, method = list(explanation.steps), METHODS[explanation.method]
    yield heading(_title(word, method.is_vote), explanation.method, width)
    seen = "seen".rjust(_SEEN) + " " * _BAR if width >= _WIDE else ""
    names = f"  {'voter' if method.is_vote else 'order'}".ljust(_ORDER) + "after"
    yield labelled(names, seen + "adds".rjust(FIGURE), "muted", width)
    if method.is_vote:
        steps = _by_weight(steps)
    listed = steps[:_MOST_VOTES] if method.is_vote else steps
    for step in listed:
        yield from _step_lines(step, explanation, method.is_vote, width)
    if others := steps[len(listed) :]:
        rest = percent(sum(step.contribution for step in others))
        yield labelled(f"● {len(others)} more votes", rest, "plain", width)
    if explanation.floor > _NOTICEABLE * explanation.total:
        yield labelled("● an even share for any word", percent(explanation.floor), "plain", width)
    result = "chance among all words" if method.gives_probabilities else "score"
    yield labelled(f"╰ {result}", percent(explanation.total), "strong", width)


def brief_path_lines(word: str, explanation: Explanation, width: int) -> Iterator[Line]:
    """The path with a single row for each step, for the low panel under the text."""
    is_vote = METHODS[explanation.method].is_vote
    note = f"{percent(explanation.total)} by {explanation.method}"
    if explanation.influences:
        blended = percent(explanation.influences[-1].share)
        note = f"{percent(explanation.total)} by n-grams, {blended} in the blend"
    yield heading(_title(word, is_vote), note, width)
    for step in _by_weight(explanation.steps) if is_vote else explanation.steps:
        is_answer = step is explanation.answered and not is_vote
        marker, look = _marker(step, is_answer)
        is_last = step is explanation.steps[-1]
        onward = "" if is_vote else _onward(step, explanation.backs_off, is_answer, is_last, False)
        row = [(f"{marker} {step.name}".ljust(_ORDER + 1), look)]
        outcome = [
            (f"  {fitted(onward, _ONWARD)}", "good" if is_answer else "muted"),
            (bar(step.contribution / (explanation.total or 1), _BAR), look),
            ((percent(step.contribution) if step.contribution else "").rjust(FIGURE), look),
        ]
        outcome = outcome if width >= _BRIEF_WIDE else outcome[2:]
        room = width - width_of(row + outcome) - _SEEN
        yield [
            *row,
            (fitted(history(step), room, True), look),
            (_seen(step).rjust(_SEEN), look),
            *outcome,
        ]


def blend_lines(explanation: Explanation, width: int, most_sources: int) -> Iterator[Line]:
    """The sources that moved the word's share most have a row each."""
    first, *later = influences = explanation.influences
    yield heading(
        f"From {percent(explanation.total)} to {percent(influences[-1].share)}", "", width
    )
    yield labelled("among these candidates", percent(first.share), "plain", width)
    moves = {
        each.source: each.share - earlier.share
        for earlier, each in zip(influences, later, strict=False)
    }
    largest = sorted(moves, key=lambda source: -abs(moves[source]))[:most_sources]
    rows = {
        source: move
        for source, move in moves.items()
        if source in largest and abs(move) >= _NOTICEABLE
    }
    if abs(rest := sum(moves.values()) - sum(rows.values())) >= _NOTICEABLE:
        rows["the other sources"] = rest
    for source, move in rows.items():
        figure = f"{'▲ +' if move > 0 else '▼ −'}{percent(abs(move))}"
        yield labelled(source, figure, "good" if move > 0 else "warn", width)
