"""Each source of the blend, against values worked out by hand."""

import math
import random
from collections import defaultdict

import numpy as np
import pytest

from ngram_tui.errors import ModelError
from ngram_tui.predictor import Document, Predictor
from ngram_tui.predictor.blend import sources
from ngram_tui.predictor.blend.layout import Layout
from ngram_tui.predictor.blend.network import WEIGHTS, Network
from ngram_tui.predictor.blend.source import Source
from ngram_tui.predictor.personal.learning import learn_whole
from ngram_tui.study.evaluation import Benchmark, trials
from ngram_tui.trainer.pipeline.word_traits import TOKENS_NEEDED
from tests.helpers import query, train_on, words

log = math.log


def evidence(predictor, text, word):
    """One candidate's features, and the facts, by name."""
    blend, document = predictor.method, Document(text)
    predictor.resources.personal.refresh()
    found = blend.gather([word], predictor.query(document, document.end))
    names = blend.layout.features + blend.layout.facts
    return dict(zip(names, [*found.features[0].tolist(), *found.facts.tolist()], strict=True))


def check(found, source, expected):
    assert {name: found[f"{source}: {name}"] for name in expected} == pytest.approx(
        expected, abs=2e-3
    )


def test_the_trained_model(trained):
    # As in test_methods: 8 tokens, and after "a" three followers of count 1.
    found = evidence(trained("a b\na c\na", "blend", order=2), "a ", "b")
    probability = log(0.5 / 3 + 0.5 * (0.5 / 6 + 0.1))
    check(found, "trained model", {"log probability": probability, "log frequency": log(1 / 8)})
    check(found, "trained model", {"2-gram": log(2), "3-gram": 0, "2-gram history": log(3)})
    check(found, "n-gram models", {"joint log probability": probability})


def test_the_starter(open_predictor):
    [much] = open_predictor(None, "stored").suggest("thank you very ", 1)
    found = evidence(open_predictor(), "thank you very ", "much")
    check(found, "starter", {"log probability": log(much.probability), "3-gram": 1, "4-gram": 0})
    check(found, "trained model", {"is present": 0})


def test_this_document(open_predictor):
    found = evidence(open_predictor(), "red fox red fox red hen red ", "fox")
    check(found, "this document", {"1-gram": log(3), "2-gram": log(3), "3-gram": 0})
    check(found, "this document", {"nearness": 4**-0.5, "is the last word": 0, "is recent": 1})
    check(found, "this document", {"2-gram total": log(4), "2-gram kinds": log(3)})
    # After "red", 2 of 3 beside a doubt of 3 × 2 + 1. Overall, 2 of 7 beside 10 × 7 + 500.
    prior = math.exp(found["n-gram models: joint log probability"])
    chance = 2 / 10 + 0.7 * (2 + 570 * prior) / 577
    check(found, "this document", {"log lift": log(chance / prior)})


def test_your_writing(open_predictor):
    predictor = open_predictor()
    learn_whole({"a": ["big red fox", "old red fox", "old red hen"]})
    fox, hen = (evidence(predictor, "big red ", word) for word in ("fox", "hen"))
    check(fox, "your writing", {"1-gram": log(3), "2-gram": log(3), "3-gram": log(2)})
    check(fox, "your writing", {"1-gram total": log(10), "1-gram kinds": log(6)})
    check(hen, "your writing", {"1-gram": 0, "2-gram": 0})  # it stands in one place only


def test_capitals(open_predictor):
    found = evidence(open_predictor(), "We saw New L", "london")
    check(found, "capitals", {"is a name": 1, "log length": log(6), "follows capital": 1})
    check(found, "capitals", {"typed upper": 1, "typed lower": 0, "starts sentence": 0})


@pytest.fixture(scope="module")
def regular(tmp_path_factory):
    """Lines of six tokens with their end, in two wordings."""
    lines = ["we saw one red fox"] * 3 + ["we fed one old hen"]
    text = "\n".join(lines * (TOKENS_NEEDED // 24))
    path = tmp_path_factory.mktemp("regular") / "m.db"
    return train_on(path, text, held_out=(0, 0)), TOKENS_NEEDED // 24


def test_skip_patterns(regular, open_predictor):
    path, rounds = regular
    found = evidence(open_predictor(path), "we saw one new ", "fox")
    # Two after "one": fox 3 times in 4. Three after "saw": always. Overall: 3 in 24.
    check(found, "skip patterns", {"2X count": log(3 * rounds), "2X total": log(4 * rounds)})
    check(found, "skip patterns", {"2X lift": log(6), "3XX lift": log(8)})
    check(found, "skip patterns", {"3X1 count": log(0.5), "3X1 lift": 0, "3X1 total": 0})


def test_word_classes(regular, open_predictor):
    path, rounds = regular
    found = evidence(open_predictor(path), "we fed one ", "old")
    # "red" and "old" make a class. It is 1 token in 6, and always follows "one".
    check(found, "word classes", {"log frequency": log(1 / 6), "2-gram lift": log(6)})
    check(found, "word classes", {"3-gram lift": log(6), "2-gram total": log(4 * rounds)})
    # Where it never stands, it keeps only the 30 tokens' worth of trust in the shorter context.
    found = evidence(open_predictor(path), "we ", "old")
    check(found, "word classes", {"2-gram lift": log(30 / (4 * rounds + 30))})


ROLES, SUBJECTS = ("adj", "noun", "verb"), "bcdfgh"


def planted_text(seed, lines):
    """Words go adjective, noun, verb, and a line keeps to one subject. Their names tell both."""
    chooser = random.Random(seed)
    endings = [one + other for one in "klmnp" for other in "aeiouy"]
    return [
        " ".join(f"{chooser.choice(endings)}{subject}{role}" for role in ROLES * 4)
        for subject in chooser.choices(SUBJECTS, k=lines)
    ]


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    path = tmp_path_factory.mktemp("planted") / "m.db"
    return train_on(path, "\n".join(planted_text(0, 12_000)), order=3)


def test_planted_classes_are_found(planted):
    kinds = defaultdict(set)
    for word, word_class in query(planted, "SELECT word, class FROM traits JOIN words USING (id)"):
        if word.isalpha():
            kinds[word_class].add(word[2:])
    # 540 words in under 96 classes: each class holds one role of one subject.
    assert 18 <= len(kinds) < 96
    assert np.mean([len(each) == 1 for each in kinds.values()]) > 0.9


def test_topic(planted, open_predictor):
    predictor = open_predictor(planted)
    rows = query(
        planted, "SELECT word, topic FROM traits JOIN words USING (id) WHERE length(topic)"
    )
    vectors = {word: np.frombuffer(topic, np.int8) / 127 for word, topic in rows}
    first, second, *same = (word for word in vectors if word[2] == "b")
    others = [word for word in vectors if word[2] == "c"]

    def closeness(word):
        return evidence(predictor, f"{first} {second} ", word)

    mean = vectors[second] + 0.6 * vectors[first]
    expected = {
        "near the last words": 4 * vectors[same[0]] @ mean / np.linalg.norm(mean),
        "nearest word": 4 * max(vectors[same[0]] @ vectors[each] for each in (first, second)),
        "has one": 1,
        "words with one": log(3),
    }
    check(closeness(same[0]), "topic", expected)
    near, far = ([closeness(w)["topic: near the passage"] for w in each] for each in (same, others))
    assert np.mean(near) > np.mean(far) + 1


def test_the_blend_beats_kneser_ney_on_held_out_text(demo):
    with Predictor(demo) as predictor:
        wanted = [*trials(predictor, "blend"), *trials(predictor, "kneser-ney")]
        list(Benchmark(wanted, "test", predictor.model.file.held_out("test"), 1500).run())
        blend, kneser_ney = (trial.figures() for trial in wanted)
    assert blend.saved1 > kneser_ney.saved1 + 1
    assert blend.top3 > kneser_ney.top3


class Rhymes(Source):
    name, features, facts = "rhymes", ("rhymes",), ()

    @classmethod
    def at(cls, context):
        return cls()

    def propose(self, query, proposed):
        return [query.cursor.prefix + "ickety"]

    def describe(self, candidates, rows):
        rows[0] = [text.endswith("ickety") for text in candidates.texts]
        return []


def test_a_new_source_takes_one_class_and_one_line(open_predictor):
    before = open_predictor().suggest("very mu", 1)
    sources.SOURCES.insert(3, Rhymes)
    try:
        predictor = open_predictor()
        assert words(predictor.suggest("snorgl", 1)) == ["snorglickety"]
        [after] = predictor.suggest("very mu", 1)
        assert "rhymes" in [each.source for each in after.explanation.influences]
    finally:
        sources.SOURCES.remove(Rhymes)
    assert after.probability == pytest.approx(before[0].probability, rel=1e-3)


def test_weights_for_other_features_are_refused():
    class Renamed(sources.capitals.Capitals):
        features = ("is a name", "length")

    with pytest.raises(ModelError, match="capitals: length"):
        Network.load(
            WEIGHTS / "counts.npz",
            Layout([Renamed if each.name == Renamed.name else each for each in sources.SOURCES]),
        )


def test_the_shipped_weights_know_every_source():
    fitted = {name for path in WEIGHTS.glob("*.npz") for name in np.load(path)["features"].tolist()}
    assert fitted >= set(Layout(sources.SOURCES).features)
