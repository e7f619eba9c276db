"""Methods that share the typing get what each would get alone."""

import sys

import pytest

from ngram_tui.study.evaluation import Benchmark, trials
from ngram_tui.study.shared_typist import SharedTypist
from ngram_tui.study.typing_processes import typing_ahead
from ngram_tui.study.typist import places, type_word
from tests.helpers import random_text, run

ODD = "Dr Müller's well-known café, well-kept: Muller cafe naive naïve l'eau 3rd MONDAY damn 中文."
TEXT = f"{random_text(1, 200)}\n" + f"{ODD}\n" * 3
PLACES = list(places([*random_text(1, 3).splitlines(), *random_text(2, 2).splitlines(), ODD]))


def each_method(predictor):
    found = [trial.predictor for trial in trials(predictor)]
    return [each for each in found if each.method is each.method.ngrams]


def alone(predictors):
    return [
        [type_word(each, place)._replace(seconds=[]) for each in predictors] for place in PLACES
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"all_patterns": True},
        {"punctuation": False, "prune": (0, 1)},
        {"language": "fr"},
        {"unit": "raw"},
        {"unit": "characters"},
    ],
    ids=str,
)
def test_a_shared_typist_agrees_with_separate_ones(trained, options):
    predictors = each_method(trained(TEXT, order=3, **options))
    assert list(map(SharedTypist(predictors).type_word, PLACES)) == alone(predictors)


def test_they_agree_on_the_starter_and_with_snippets(open_predictor):
    run("ngram-model", "snippet", "well", "Muller")
    predictors = each_method(open_predictor())
    assert list(map(SharedTypist(predictors).type_word, PLACES)) == alone(predictors)


@pytest.mark.parametrize("children_work", [True, False])
def test_children_type_their_share_or_else_we_do(trained, monkeypatch, children_work):
    predictors = each_method(trained(TEXT, order=2))
    if children_work:
        monkeypatch.setattr(SharedTypist, "type_word", None)  # in this process only
    else:
        monkeypatch.setattr(sys, "executable", "false")
    with typing_ahead(predictors, PLACES, 2) as rows:
        assert list(rows) == alone(predictors)


def test_a_method_has_the_same_figures_among_others_and_some_keys_are_timed(trained):
    predictor, documents = trained(TEXT, order=3), random_text(2, 8).splitlines()
    together, [apart] = trials(predictor), trials(predictor, "katz")
    for wanted in together, [apart]:
        list(Benchmark(wanted, "text", documents, 1000).run())
    [among] = [trial for trial in together if trial.label == apart.label]
    times = {"p50_ms": 0, "p99_ms": 0}
    assert vars(among.figures()) | times == vars(apart.figures()) | times
    assert all(word.seconds for word in apart.typed)
    assert 1 < sum(bool(word.seconds) for word in among.typed) < len(among.typed)
