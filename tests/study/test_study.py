import json
import re
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ngram_tui.predictor.registry import METHODS
from ngram_tui.study.evaluation import Benchmark, trials, wilson_interval
from ngram_tui.study.generation import generate
from ngram_tui.study.typist import places
from tests.helpers import run, train_on


def figures(predictor, documents, method, count_ends=False):
    wanted = trials(predictor, method)
    assert list(Benchmark(wanted, "text", documents, 1000, count_ends).run())[-1] == 1
    return wanted[0].figures()


def test_figures_worked_out_by_the_key(trained):
    found = figures(trained("red apple pie", "mle"), ["red apple tart."], "mle")
    # "red " and "apple " cost a key each, which saves 3 + 5 of 15; "tart" is never offered.
    assert (found.words, found.top1, found.saved1, found.unknown) == pytest.approx(
        (3, 200 / 3, 160 / 3, 100 / 3)
    )
    assert (found.coverage, found.perplexity) == (100, None)


def test_perplexity(trained):
    # Under Laplace with 4 tokens, each of the three seen bigrams has probability 2/5.
    found = figures(trained("a b"), ["a b", "a b"], "laplace")
    assert (found.perplexity, found.perplexity_quartiles) == (2.5, [2.5, 2.5, 2.5])


def test_ends_and_unknowns_can_count_as_predictions(trained):
    predictor = trained("say x\nsay y\nsay z", min_count=2, punctuation=False)
    assert figures(predictor, ["say new"], "mle").top1 == 50
    assert figures(predictor, ["say new"], "mle", count_ends=True).top1 == 100


def test_confidence_interval():
    assert wilson_interval(81, 263) == pytest.approx((25.53, 36.62), abs=0.01)  # Newcombe 1998


def test_bench_with_only_the_starter_compares_every_method_on_the_demo():
    report = json.loads(run("ngram-model", "bench", "--words", 12, "--json"))
    assert "demo model" in report["note"]
    rows = {(row["method"], row["order"]) for row in report["results"]}
    assert {method for method, _ in rows} == set(METHODS) - {"stored"}
    assert {order for method, order in rows if method == "katz"} == {1, 2, 3, 4, 5}


def test_bench_compares_two_models(tmp_path):
    train_on(tmp_path / "whole.db", "a b c\na b d")
    train_on(tmp_path / "pruned.db", "a b c\na b d", prune=(0, 1))
    Path("t.txt").write_text("a b c")
    table = run(
        "ngram-model",
        "bench",
        "t.txt",
        "-m",
        "whole.db",
        "--compare",
        "pruned.db",
        "--method",
        "mle",
    )
    assert [line.split()[:4] for line in table.splitlines()[-2:]] == [
        ["whole.db", "mle", "2", "100.0±28.1"],
        ["pruned.db", "mle", "2", "66.7±36.5"],
    ]


def test_stats():
    Path("a.txt").write_text("cats cats cat\ndog\n")
    Path("b.txt").write_text("cats cats dog.\n")
    run("ngram-train", "corpus.db", "a.txt", "b.txt", "--order", 2)
    found = json.loads(run("ngram-model", "stats", "--json"))
    assert [list(source.values()) for source in found["sources"]] == [
        ["a.txt", 2, 4, 3, 1, 3],
        ["b.txt", 1, 3, 2, 3, 3],
    ]
    assert (found["words_to_cover"]["90"], found["stems_to_cover"]["90"]) == (3, 2)
    assert found["coverage_at_min_count"]["2"] == 85.71
    bigrams = found["orders"][1]
    assert (bigrams["total"], bigrams["distinct"], bigrams["singletons"]) == (11, 9, 7)
    assert sorted(bigrams["commonest"][:2]) == [["<s> cats", 2], ["cats cats", 2]]
    assert "cats cats (2)" in run("ngram-model", "stats")


def test_score_ranks_sentences():
    ranked = json.loads(
        run("ngram-model", "score", "--json", input="Tuesday Today is\nToday is Tuesday\n")
    )
    assert [row["sentence"] for row in ranked] == ["Today is Tuesday", "Tuesday Today is"]


def test_generation_follows_its_seed_and_prompt(demo):
    first, again, other = (
        run("ngram-model", "generate", "-m", demo, "--prompt", "The class", "--seed", seed)
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert first.startswith("The class")


@pytest.mark.parametrize(("unit", "length"), [("words", 5), ("characters", 21)])
def test_generation_at_temperature_zero_recites(trained, unit, length):
    predictor = trained("Well, the sun goes down.\n" * 9, unit=unit, order=10)
    assert generate(predictor.method.ngrams, "Well", length + 1, 0, None, bool).startswith(
        "Well, the sun goes down."
    )


@given(st.text("ab éЖ'’-_.1²½Ⅳ‿\u200c", max_size=30))
@example("⁰Travel by MC², ½ of the 2nd way")
def test_words_and_keys_are_counted_as_by_pythons_own_patterns(text):
    expected = re.finditer(r"(?<![\w'])[^\W\d_]+(?:'[^\W\d_]+)*(?!\w)", text.replace("’", "'"))
    found = list(places([text]))
    assert [(place.start, place.end) for place in found] == [word.span() for word in expected]
    assert sum(place.keys for place in found) == len(text) * bool(found)
