"""How often a phrase is offered, and how often it is right."""

from collections import Counter

from ngram_tui.predictor import Predictor
from ngram_tui.study.typist import places
from ngram_tui.text.tokens import split


def phrase_figures(predictor, documents, words):
    """Types until each word comes first, and notes every phrase shown on the way."""
    keys = shown = whole = 0
    judged, right = Counter(), Counter()
    for place in places(documents, words):
        truth = [
            token.lower() for token in split(place.document[place.start :][:99].split("\n")[0])
        ]
        for typed in range(place.start, place.end):
            text = place.document[:typed]
            keys += 1
            if not (found := predictor.suggest(text, 1)):
                continue
            phrase = (predictor.phrase(found[0], text) or found[0]).word.lower().split()
            shown += len(phrase) > 1
            whole += len(phrase) > 1 and phrase == truth[: len(phrase)]
            for extra in range(1, len(phrase)):
                if phrase[:extra] == truth[:extra]:
                    judged[extra > 1] += 1
                    right[extra > 1] += phrase[: extra + 1] == truth[: extra + 1]
            if phrase[0] == place.word.lower():
                break
    extras = (f"{right[later]} of {judged[later]}" for later in (False, True))
    share = right.total() / max(judged.total(), 1)
    return f"{shown / keys:.1%}", *extras, f"{share:.0%}", f"{whole / max(shown, 1):.0%}"


def each_model(bench):
    yield (
        "Model",
        "Keys with a phrase",
        "Second word right",
        "Later",
        "Both",
        "Whole phrase",
    )
    lines = bench.test_text.read_text("utf-8").split("\n")
    for name, path in ("SwiftKey", bench.model("swiftkey")), ("starter", None):
        with Predictor(path) as predictor:
            yield name, *phrase_figures(predictor, lines, bench.size(10_000, 100))
    with (
        bench.optional(),
        bench.with_transformer(),
        Predictor(bench.model("swiftkey")) as predictor,
    ):
        yield (
            "SwiftKey and the transformer",
            *phrase_figures(predictor, lines, bench.size(3000, 20)),
        )
