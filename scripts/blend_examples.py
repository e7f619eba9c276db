"""The situations that the blend's weights are fitted on, and the examples gathered from them.

All text here is tuning text. The first 10,000 words of the novel, its last fifth, the SwiftKey
test file, the last tenth of German and Russian, and all Finnish are left for testing.
"""

import gzip
import os
import random
import shutil
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from ngram_tui.predictor import Document, Predictor
from ngram_tui.predictor.blend.layout import FIRST_RANKING
from ngram_tui.predictor.blend.source import TINY
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.models.starter import ensure_starter
from ngram_tui.predictor.opening.resources import Resources
from ngram_tui.predictor.personal.learning import learn_whole
from ngram_tui.storage.files import locations
from ngram_tui.study.typist import places
from ngram_tui.text.tokens import is_word
from ngram_tui.trainer.options import TrainOptions
from ngram_tui.trainer.starters.built_in import ensure_demo
from ngram_tui.trainer.training import train

# The files of the corpora that `scenarios` draws on. `with_transformer` keeps to the English ones.
ENGLISH_FILES = ("swiftkey-train.txt.gz", "swiftkey-tune.txt", "one-writer-past.txt")
ALL_FILES = (*ENGLISH_FILES, "languages/de.txt", "languages/ru.txt")


@dataclass
class Scenario:
    name: str
    model: Path | None
    documents: list[str]
    words: int
    starter: bool = True
    learned: list[str] = field(default_factory=list)
    language: str = ""


def _lines(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [line.strip() for line in file if line.strip()]


def _between(lines, first_word, last_word):
    ends = np.cumsum([len(line.split()) for line in lines])
    return lines[np.searchsorted(ends, first_word) + 1 : np.searchsorted(ends, last_word)]


def _joined(lines, size):
    return ["\n".join(lines[start : start + size]) for start in range(0, len(lines), size)]


def _without_test(lines):
    """Return eight tenths for training and the ninth for tuning. The last is kept for testing."""
    tenth = len(lines) // 10
    return lines[: 8 * tenth], lines[8 * tenth : -tenth - 1]


def scenarios(corpora, work):
    def model(name, lines, **options):
        path = work / f"{name}.db"
        if not path.exists():
            batches = ((0, lines[at : at + 5000]) for at in range(0, len(lines), 5000))
            train(path, [name], batches, TrainOptions(**options))
        return path

    def tuning_slice(path):
        return Model(path).file.held_out("tune")

    ensure_starter()
    web, tune = _lines(corpora / "swiftkey-train.txt.gz"), _lines(corpora / "swiftkey-tune.txt")
    novel = _lines(corpora / "one-writer-past.txt")
    early, late = _between(novel, 10_500, 66_000), _between(novel, 66_000, 90_000)
    pages = _between(novel, 64_000, 66_000)
    german, russian = (_lines(corpora / "languages" / f"{code}.txt") for code in ("de", "ru"))
    large, demo = model("web", web), ensure_demo()
    medium, writer = model("medium", web[::12]), model("writer", early)
    (german, german_tuning), (russian, russian_tuning) = map(_without_test, (german, russian))
    return [
        Scenario("web", large, tune, 131_000),
        Scenario("web-more", large, tuning_slice(large), 60_000),
        Scenario("web-novel", large, _joined(early, 600), 45_000),
        Scenario("web-learned", large, _joined(late, 12), 10_000, learned=early),
        Scenario("web-alone", large, tune[3000:], 12_000, starter=False),
        Scenario("plain", model("plain", web, plain=True), tune[4000:], 8_000),
        Scenario("medium", medium, tune[1000:], 12_000),
        Scenario("medium-novel", medium, _joined(late, 200), 6_000),
        Scenario("starter", None, tune[2000:], 20_000),
        Scenario("starter-novel", None, _joined(early, 300), 15_000),
        Scenario("learned", None, late, 21_000, learned=early),
        Scenario("learned-back", None, _joined(early, 4), 15_000, learned=[*early[800:], *late]),
        Scenario("learned-pages", None, _joined(late, 30), 6_000, learned=pages),
        Scenario("learned-other", None, tune[5000:], 6_000, learned=early),
        Scenario("writer", writer, late, 21_000),
        Scenario("writer-other", writer, tune[5400:], 8_000),
        Scenario("pages", model("pages", pages), _joined(late, 5), 6_000),
        Scenario("pages-other", work / "pages.db", tune[600:], 4_000),
        Scenario("demo", demo, tuning_slice(demo), 5_000),
        Scenario("demo-other", demo, tune[1600:], 4_000),
        Scenario("german", model("german", german), german_tuning, 12_000),
        Scenario("german-alone", work / "german.db", german_tuning[1200:], 8_000, starter=False),
        Scenario("german-starter", None, _joined(german_tuning[2000:], 5), 5_000, language="de"),
        Scenario("russian", model("russian", russian), _joined(russian_tuning, 20), 6_000),
        Scenario("russian-starter", None, russian_tuning[::-1], 5_000, language="ru"),
    ]


def with_transformer(wanted):
    """Group the scenarios for the second network by their text, which each group reads once.

    They have fewer words than the others, since the transformer takes 25 ms for each.
    """
    named = {each.name: each for each in wanted}
    tune, novel = named["web"].documents[:-400], named["web-novel"].documents
    groups = [
        (tune[:1400], 26_000, ["web", "starter"]),
        (novel, 13_000, ["web", "starter"]),
        (tune[1400:], 16_000, ["web", "starter", "medium"]),
        (named["web-learned"].documents, 8_000, ["learned", "writer"]),
        (named["web-learned"].documents[20:], 4_000, ["web-learned"]),
        (tune[3000:], 4_000, ["web-alone", "pages", "demo", "plain"]),
        (named["demo"].documents, 3_000, ["demo", "starter"]),
    ]
    return [
        [
            replace(named[name], name=f"transformer-{number}-{name}", documents=text, words=words)
            for name in names
        ]
        for number, (text, words, names) in enumerate(groups)
    ]


def _examples(predictor, document, place, letters):
    """Yield (features, facts, the true word's index), with no letter typed and with some."""
    blend, word = predictor.method, place.word.lower()
    for typed in sorted({0, min(letters, len(word))}):
        document.set_text(place.document[: place.start + typed])
        query = predictor.query(document, document.end)
        texts = [text for text in blend.propose(query, is_word) if text != query.cursor.prefix]
        if texts and (word in texts or word == query.cursor.prefix):
            candidates, features, facts, consulted = blend.gather(texts, query)
            if "transformer" in consulted:
                features[:, FIRST_RANKING] = np.log(blend.ranker.shares(features, facts, ()) + TINY)
            yield features.astype(np.float16), facts, candidates.texts.index(word)


def gather(group, work, transformer=None):
    """Save the examples of scenarios that share a text. `transformer` is its installed folder."""
    targets = [work / f"{each.name}.npz" for each in group]
    if targets[-1].exists():
        return targets
    starter, predictors = locations.starter_model().resolve(), []
    for scenario in group:
        shutil.rmtree(home := work / f"home-{scenario.name}", ignore_errors=True)
        home.mkdir()
        os.environ["NGRAM_HOME"] = str(home)
        locations.starter_model().symlink_to(starter)
        if transformer:
            locations.transformer().symlink_to(transformer)
        learn_whole({"earlier": scenario.learned})
        # Each scenario has a personal model of its own, but all share the first one's transformer.
        resources = Resources()
        if predictors:
            resources.transformer = predictors[0].resources.transformer
        options = {"starter": scenario.starter, "language": scenario.language}
        predictors.append(Predictor(scenario.model, "blend", resources=resources, **options))
    chooser, document, found = random.Random(0), Document(), [[] for _ in group]
    for place in places(group[0].documents, group[0].words):
        letters = chooser.choice((1, 1, 1, 2, 2, 3, 4))
        for predictor, examples in zip(predictors, found, strict=True):
            examples += _examples(predictor, document, place, letters)
    for target, examples in zip(targets, found, strict=True):
        features, facts, truths = zip(*examples, strict=True)
        sizes = list(map(len, features))
        np.savez(target, features=np.concatenate(features), sizes=sizes, truths=truths, facts=facts)
    return targets
