"""Scoring whole arrays gives what scoring one token at a time does."""

import math
import random
import sys
from contextlib import closing

import numpy as np
import pytest

from ngram_tui.errors import ModelError
from ngram_tui.predictor import score_sentences
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.methods.mixture import Mixture, Term
from ngram_tui.predictor.models import events as batching
from ngram_tui.predictor.models.events import Events
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.registry import METHODS, served_by
from ngram_tui.storage.model import bulk
from ngram_tui.storage.model.patterns import Pattern
from tests.helpers import query, random_text, run, train_on

KINDS = {
    "whole": {},
    "pruned": {"prune": (0, 1, 1, 2)},
    "capped": {"max_words": 40},
    "sentences": {"punctuation": False},
    "characters": {"unit": "characters", "all_patterns": False},
    "raw": {"unit": "raw", "order": 2, "all_patterns": False},
    "unigrams": {"order": 1},
}
ODD_TEXTS = ["", ".", ". . bb", "zyxxy", "<s> </s> <unk>", 'é "😀" \\ 12', "bb " * 40]


def texts(seed):
    """Some from the training text, some from other text, and those with their words shuffled."""
    chooser, lines = random.Random(seed), random_text(1, 12).splitlines()
    shuffled = [" ".join(chooser.sample(line.split(), len(line.split()))) for line in lines]
    return lines + shuffled + random_text(seed, 4).splitlines() + ODD_TEXTS


def assert_paths_agree(method, lines):
    model = method.model
    single = [
        method.mixture(before).score(id) for line in lines for before, id in model.events(line)
    ]
    assert method.score_events(Events.of(model, lines)) == pytest.approx(single, rel=1e-9, abs=0)


@pytest.mark.parametrize("kind", KINDS)
def test_every_method_at_every_order(tmp_path, kind):
    options = {"order": 4, "all_patterns": True, "held_out": (0.1, 0)} | KINDS[kind]
    with closing(Model(train_on(tmp_path / "m.db", random_text(1, 900), **options))) as model:
        methods = [method for method in served_by(model) if method.scores_every_token]
        assert len(methods) >= len(METHODS) - 3
        for seed, method in enumerate(methods, 2):
            for order in 1, 2, 3, 6:
                assert_paths_agree(method(model, order), texts(seed))


@pytest.mark.parametrize("order", [1, 2, 3])
def test_the_starter(open_predictor, order):
    lines = ["Thank you very much.", "Of the of zyxxy in the end", *ODD_TEXTS]
    assert_paths_agree(open_predictor(None, "stored", order).method, lines)


def test_a_method_needs_only_its_mixture(trained):
    class Plainest(NgramMethod):
        def _mixture(self, history):
            return Mixture([Term("count", history, self._contexts(history)[-1], 1)], 0.5)

    assert_paths_agree(Plainest(trained(random_text(1)).model, 2), texts(2))


def test_an_imported_model(tmp_path, open_predictor):
    model = train_on(tmp_path / "m.db", random_text(1, 900), order=4, prune=(0, 0, 1))
    run("ngram-model", "export", "m.arpa", "-m", model, "--method", "katz")
    run("ngram-train", "back.db", "m.arpa")
    assert_paths_agree(open_predictor("back.db", "stored").method, texts(2))


def test_the_size_of_a_batch_changes_nothing(trained, monkeypatch):
    predictor = trained(random_text(1), "katz")
    whole = list(score_sentences(predictor, texts(2), with_tokens=True))
    table = predictor.model.file.all_followers(Pattern.ngram(2))
    monkeypatch.setattr(batching, "_CHARACTERS_AT_ONCE", 100)
    monkeypatch.setattr(batching, "_EVENTS_AT_ONCE", 7)
    monkeypatch.setattr(bulk, "_ROWS_A_PAGE", 50)
    parted = score_sentences(predictor, iter(texts(2)), with_tokens=True)
    for one, other in zip(whole, parted, strict=True):
        assert one[:3] == pytest.approx(other[:3])
        assert [token[:3] for token in one.tokens] == [token[:3] for token in other.tokens]
    assert np.array_equal(predictor.model.file.all_followers(Pattern.ngram(2)), table)


def test_the_library_scores_sentences_in_their_order(trained):
    predictor = trained("I am Sam\nSam I am\nI do not like green eggs and ham", "mle")
    unknown, known = score_sentences(predictor, ["I am Pam", "I am Sam"], with_tokens=True)
    assert unknown[:3] == (-math.inf, None, pytest.approx(100 / 3))
    assert known[:3] == pytest.approx((math.log10(1 / 9), 9**0.25, 0))
    assert [each.token for each in known.tokens] == ["i", "am", "sam", "</s>"]
    assert [each.probability for each in known.tokens] == pytest.approx([2 / 3, 2 / 3, 0.5, 0.5])
    with pytest.raises(TypeError, match="list of texts"):
        score_sentences(predictor, "I am Sam")


@pytest.mark.parametrize("value", [None, "text"])
def test_a_damaged_table_is_reported(tmp_path, open_predictor, value):
    model = train_on(tmp_path / "m.db", "a b\na c")
    query(model, "UPDATE followers_1 SET count = ? WHERE key % 2", value)
    with pytest.raises(ModelError, match="damaged"):
        list(score_sentences(open_predictor(model, "katz"), ["a b c"]))


def test_scoring_imports_neither_polars_nor_the_trainer():
    code = (
        "import sys; from ngram_tui.predictor import Predictor, score_sentences;"
        "list(score_sentences(Predictor(), ['Hello'])); print(*sys.modules)"
    )
    assert not {"polars", "ngram_tui.trainer"} & set(run(sys.executable, "-c", code).split())


def test_half_a_character_is_an_unknown_word(trained):
    [found] = score_sentences(trained("a ? b", unit="raw"), ["a x\udcff"])
    assert found.unknown == 50


def test_an_empty_text_has_the_chance_of_its_end_marker(trained):
    [score] = score_sentences(trained("a b\na"), [""], with_tokens=True)
    assert [each.token for each in score.tokens] == ["</s>"]
    assert score.log10_probability < 0
