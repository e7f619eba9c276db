"""Probabilities: against values worked out on paper, and against invariants."""

import random

import numpy as np
import pytest

from ngram_tui.errors import MethodError
from ngram_tui.predictor.methods.interpolation import Interpolation
from ngram_tui.predictor.methods.single_order import Laplace
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.registry import METHODS
from ngram_tui.storage.model.info import START_ID
from tests.helpers import random_text, train_on, words

# 8 tokens: a 3, b 1, c 1, </s> 3. With <unk>, 5 can be predicted.
TINY = "a b\na c\na"
COUNTING = [name for name, method in METHODS.items() if method.needs_counts]
KINDS = {
    "whole": {},
    "pruned": {"prune": (0, 1, 1, 2), "plain": True},
    "capped": {"max_words": 40},
    "sentences": {"punctuation": False, "plain": True},
}


@pytest.fixture(scope="module", params=KINDS)
def model(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("methods") / "model.db"
    options = {"order": 4, "all_patterns": True, "held_out": (0.1, 0)} | KINDS[request.param]
    opened = Model(train_on(path, random_text(1, lines=900), **options))
    yield opened
    opened.close()


def histories(model):
    """Some from the training text, some from other text, and some that are nonsense."""
    chooser = random.Random(0)
    lines = random_text(1, 5).splitlines() + random_text(2, 2).splitlines()
    found = [history for line in lines for history, _ in model.events(line)]
    return found + [tuple(chooser.choices(range(2, model.size), k=4)) for _ in range(8)]


def probability(predictor, history, word):
    id_of = predictor.model.file.id_of
    return predictor.method.ngrams.mixture(tuple(map(id_of, history.split()))).score(id_of(word))


# Kneser-Ney with the fallback discounts 0.5, 1 and 1.5. Continuation counts: a 1, b 1, c 1, </s> 3,
# so order 1 frees 3 of 6, and p(b) = 0.5/6 + 0.5/5. After "a", three singletons free 1.5 of 3.
# Katz takes 0.5 off each count: p(b) = 0.5/8 and p(a) = p(</s>) = 2.5/8.
@pytest.mark.parametrize(
    ("method", "history", "word", "expected"),
    [
        ("kneser-ney", "a", "b", 0.5 / 3 + 0.5 * (0.5 / 6 + 0.1)),
        ("kneser-ney", "a", "a", 0.5 * (0.5 / 6 + 0.1)),
        ("kneser-ney", "<s>", "a", 1.5 / 3 + 0.5 * (0.5 / 6 + 0.1)),
        ("kneser-ney", "new", "new", 0.1),
        ("mle", "a", "b", 1 / 3),
        ("mle", "new", "b", 0),
        ("laplace", "a", "b", 2 / 8),
        ("laplace", "a", "a", 1 / 8),
        ("laplace", "new", "a", 1 / 5),
        ("stupid-backoff", "a", "b", 1 / 3),
        ("stupid-backoff", "a", "a", 0.4 * 3 / 8),
        ("katz", "a", "b", 0.5 / 3),
        ("katz", "a", "a", 0.5 / (1 - 3.5 / 8) * 2.5 / 8),
        ("interpolation", "a", "b", (1 / 3 + 1 / 8 + 1 / 5) / 3),
        ("interpolation", "new", "b", (1 / 8 + 1 / 5) / 2),
    ],
)
def test_worked_probabilities(trained, method, history, word, expected):
    assert probability(trained(TINY, method, order=2), history, word) == pytest.approx(expected)


def test_the_published_interpolation_example(trained):
    """Every count is trained but the unigram total, which would take 38 million tokens."""
    lines = ["the sun goes down"] * 25 + ["the sun goes up"] * 3 + ["a sun goes up"] * 2
    lines += ["it goes down"] * 153 + ["it goes on"] * (7037 - 183) + ["down"] * (31809 - 178)
    model = trained("\n".join(lines), order=4, held_out=(0, 0)).model
    model.file.unigrams.totals = (37_793_423, 0)
    histogram = model.file.unigrams.histogram(0).copy()
    histogram[-1] = 37_793_423
    model.file.unigrams.histogram = lambda _: histogram
    method = Interpolation(model, weights=[0, 0.25, 0.25, 0.25, 0.25])
    found = method.explain(model.history(["the", "sun", "goes"], 3), model.file.id_of("down"))
    assert [
        (s.history, s.count, s.total, round(s.probability, 8), round(s.contribution, 8))
        for s in found.steps
    ] == [
        ("the sun goes", 25, 28, 0.89285714, 0.22321429),
        ("sun goes", 25, 30, 0.83333333, 0.20833333),
        ("goes", 178, 7037, 0.02529487, 0.00632372),
        ("", 31809, 37_793_423, 0.00084165, 0.00021041),
    ]
    assert round(found.total, 8) == 0.43808175


def test_a_pattern_votes_its_count_over_one_more_than_its_total(trained):
    text = "\n".join(["x one y"] * 2 + ["x two y"] + ["x one z"] * 4)
    predictor = trained(text, "multi-weighted", all_patterns=True)
    [y] = [each for each in predictor.suggest("x three ", 5) if each.word == "y"]
    votes = {step.name: step.probability for step in y.explanation.steps}
    assert (y.word, votes["XXX2X"], votes["XXXX1"]) == ("y", pytest.approx(0.375), 0)


@pytest.mark.parametrize("order", [1, 2, 4])
@pytest.mark.parametrize("name", [name for name in COUNTING if METHODS[name].sums_to_one])
def test_probabilities_sum_to_one(model, name, order):
    method, ids = METHODS[name](model, order), np.delete(np.arange(model.size + 1), START_ID)
    for history in histories(model):
        scores = method.mixture(history).scores(ids)
        assert scores.sum() == pytest.approx(1)
        assert scores.min() > 0


@pytest.mark.parametrize("name", COUNTING)
def test_the_search_finds_what_brute_force_does(model, name):
    method = METHODS[name](model)
    for history in histories(model):
        for prefix in ("", "b", "kd"):
            among, mixture = model.file.starting_with(prefix), method.mixture(history)
            allowed = np.array([id for id in among if id % 7], np.int64)
            every = np.sort(mixture.scores(allowed))[::-1]
            found = mixture.best(among, 3, lambda id: id % 7 > 0)
            assert [score for _, score in found] == pytest.approx(every[every > 0][:3])
            for id, score in found[:1]:
                assert method.explain(history, id).total == pytest.approx(score)


@pytest.mark.parametrize("name", [name for name in COUNTING if name != "multi-weighted"])
def test_a_capped_order_equals_a_model_trained_to_that_order(trained, name):
    options = {"prune": (0, 0, 1), "held_out": (0.1, 0)}
    long, short = (trained(random_text(3), order=order, **options).model for order in (5, 3))
    ids = np.arange(2, long.size)
    for history in histories(long):
        capped, own = (
            METHODS[name](each, 3).mixture(history).scores(ids) for each in (long, short)
        )
        assert capped == pytest.approx(own)


def test_laplace_takes_another_k(trained):
    model = trained(TINY).model
    a, b = map(model.file.id_of, "ab")
    assert Laplace(model, added=0.5).mixture((a,)).score(b) == pytest.approx(1.5 / 5.5)


def test_fitted_weights_beat_equal_ones_on_other_text(open_predictor, demo):
    model = open_predictor(demo).model
    events = [event for text in model.file.held_out("test")[:20] for event in model.events(text)]
    fitted, equal = (
        sum(np.log(method.mixture(history).score(id)) for history, id in events)
        for method in (Interpolation(model), Interpolation(model, weights=[1] * 6))
    )
    assert fitted > equal


@pytest.mark.parametrize("text", ["hello", "a b\nb c\nc d\nd e", "the same line again\n" * 1000])
@pytest.mark.parametrize("name", ["blend", *COUNTING])
def test_tiny_corpora_train_and_answer(trained, text, name):
    predictor = trained(text, name, all_patterns=True)
    assert words(predictor.suggest("", 1))[0].lower() in text.split()


def test_a_method_that_cannot_be_served_says_what_to_train(trained, open_predictor):
    with pytest.raises(MethodError, match="--all-patterns"):
        trained(TINY, "multi-weighted")
    with pytest.raises(MethodError, match="--demo"):
        open_predictor(None, "katz")
