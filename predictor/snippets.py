"""The writer's snippets, as suggestions."""

from collections.abc import Mapping

from ngram_tui.predictor.suggestion import Explanation, Kind, Suggestion

LONGEST_NAME = 40
_LEAST_TYPED = 3  # letters of a name, for it to be listed before it is whole
_OPENING_MARKS = "\"'“‘([*_"
_EXPLANATION = Explanation("", "Your snippet. No model had a say.", False, (), 0, 1)


def matching(snippets: Mapping[str, str], before: str) -> tuple[list[Suggestion], list[Suggestion]]:
    """The snippet whose name ends a text, and one whose name it begins."""
    if not snippets or not before[-1:].strip():
        return [], []
    run = before[-LONGEST_NAME - 2 :].split()[-1]
    typed = run if run.lower() in snippets else run.lstrip(_OPENING_MARKS)
    name = typed.lower()

    def offer(text: str) -> Suggestion:
        return Suggestion(Kind.SNIPPET, text, typed, text, len(typed), 1, 0, lambda: _EXPLANATION)

    if name in snippets:
        return [offer(snippets[name])], []
    begun = (
        [each for each in snippets if each.startswith(name)] if len(name) >= _LEAST_TYPED else []
    )
    return [], [offer(snippets[each]) for each in begun[:1]]
