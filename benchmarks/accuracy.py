"""Accuracy and keystrokes saved, as the yardstick's score.py counts them."""

import json
from collections import Counter

from ngram_tui.predictor import Predictor
from ngram_tui.predictor.registry import METHODS
from ngram_tui.study.typist import places
from ngram_tui.text.tokens import split

_FIGURES = ("top1", "top3", "saved1", "saved3", "saved1_cased", "steady")
HEADINGS = (*_FIGURES, "p50 / p99 ms")
SERVE = ("ngram-model", "serve")


def row(name, found):
    return (
        name,
        *(f"{found[key]:.2f}" for key in _FIGURES),
        f"{found['p50_ms']:.2f} / {found['p99_ms']:.2f}",
    )


def beside_peers(bench):
    yield "Predictor", *HEADINGS
    ours = [*SERVE, "--model", bench.model("swiftkey")]
    commands = {
        "`blend`, trained": ours,
        "`kneser-ney`, trained": [*ours, "--method", "kneser-ney", "--no-starter"],
        "KenLM 5-gram, trained, unpruned": bench.kenlm(),
        "`blend`, starter": SERVE,
        "`stored`, starter": [*SERVE, "--method", "stored"],
    }
    for name, command in (commands | bench.shipped_peers()).items():
        yield row(name, bench.score(bench.test_text, command))
    novel = bench.corpora / "one-writer-past.txt"
    for name in ("`blend`, trained", "KenLM 5-gram, trained, unpruned"):
        yield row(f"long document: {name}", bench.score(novel, commands[name], "--whole"))


def trained_peers(bench):
    """On fewer words, since these two take 25 ms an answer."""
    yield "Trained, 2,000 words", *HEADINGS
    commands = {
        "`blend`": [*SERVE, "--model", bench.model("swiftkey")],
        "KenLM 5-gram": bench.kenlm(),
    }
    for name in ("onboard", "presage"):
        command = [bench.yardstick / f"peers/{name}.py", "--model", bench.work / f"{name}.model"]
        if not command[-1].exists():
            bench.run(*command, "--train", bench.train_text)
        commands[f"{name.title()} trigram"] = command
    for name, command in commands.items():
        yield row(name, bench.score(bench.test_text, command, "--words", 2000))


def methods(bench):
    yield (
        "Method",
        "top1",
        "top3",
        "saved1",
        "p50 / p99 ms",
        "`bench`: top3",
        "saved1",
        "perplexity",
    )
    for name in (name for name in METHODS if name != "stored"):
        is_voted = name == "multi-weighted"
        model = (
            bench.model("patterns", None, "--all-patterns") if is_voted else bench.model("swiftkey")
        )
        options = "--model", model, "--method", name
        theirs = row(f"`{name}`", bench.score(bench.test_text, [*SERVE, *options]))
        report = bench.run("ngram-model", "bench", bench.test_text, *options, "--json").output
        [own] = json.loads(report)["results"]
        perplexity = f"{own['perplexity']:,.0f}" if own["perplexity"] else "–"
        yield *theirs[:4], theirs[-1], f"{own['top3']:.2f}", f"{own['saved1']:.2f}", perplexity


def one_writer(bench):
    yield "On the rest of the novel", *HEADINGS
    past, rest = (bench.corpora / f"one-writer-{part}.txt" for part in ("past", "next"))
    yield row("starter", bench.score(rest, SERVE))
    home = bench.new_home()
    bench.run("ngram-model", "learn", past, home=home)
    yield row("after `learn`", bench.score(rest, SERVE, home=home))
    pages = bench.text("pages.txt", past.read_text("utf-8")[:10_000])
    for name, source in (
        ("the earlier chapters", past),
        ("three pages", pages),
        ("the demo", "--demo"),
    ):
        model = bench.model(name.replace(" ", "-"), source)
        yield row(f"trained on {name}", bench.score(rest, [*SERVE, "--model", model]))


def languages(bench):
    yield "The last tenth, trained on the rest", *HEADINGS
    for name, code in ("German", "de"), ("Finnish", "fi"), ("Hindi", "hi"):
        lines = (bench.corpora / "languages" / f"{code}.txt").read_text("utf-8").split("\n")
        cut = len(lines) - len(lines) // 10
        model = bench.model(code, bench.text(f"{code}-train.txt", "\n".join(lines[:cut])))
        test = bench.text(f"{code}-test.txt", "\n".join(lines[cut:]))
        for method in ("blend", "kneser-ney"):
            yield row(
                f"{name}, `{method}`",
                bench.score(test, [*SERVE, "--model", model, "--method", method]),
            )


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


def phrases(bench):
    yield (
        "Model and text",
        "Keys with a phrase",
        "Second word right",
        "Later",
        "Both",
        "Whole phrase",
    )
    lines = bench.test_text.read_text("utf-8").split("\n")
    novel = [(bench.corpora / "one-writer-next.txt").read_text("utf-8")]
    for model, path in ("SwiftKey", bench.model("swiftkey")), ("starter", None):
        for name, documents in ("test text", lines), ("novel", novel):
            with Predictor(path) as predictor:
                yield f"{model}, {name}", *phrase_figures(predictor, documents, 20_000)
