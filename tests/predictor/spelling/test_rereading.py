"""The transformer's tree of readings, on tiny models that the tests make."""

import random
from contextlib import closing
from pathlib import Path

import pytest

from ngram_tui.predictor.neural import tree as trees
from ngram_tui.predictor.neural.transformer import Transformer
from ngram_tui.predictor.spelling.changes import applied
from ngram_tui.progress import silent
from ngram_tui.study.correction import corrections
from ngram_tui.trainer.transformer.install import install
from tests.tiny_transformer import log_probabilities, write_model


def test_a_token_sees_only_its_ancestors_as_the_tree_grows_and_overflows(monkeypatch):
    monkeypatch.setattr(trees, "ROOM", 40)
    monkeypatch.setattr(trees, "_REMEMBERED", 3)
    weights, chooser = write_model(Path("random"), is_scripted=False), random.Random(1)
    install("random", silent)
    with closing(Transformer()) as transformer:
        tree, texts, errors = trees.TokenTree(transformer), [(10,)], []
        for _ in range(30):
            new = [(*chooser.choice(texts), *chooser.choices(range(256), k=2)) for _ in range(2)]
            nodes = list(map(tree.after, new))
            tree.score([each for node in nodes for each in node.since(1)])
            texts += [text for text in new if len(text) < 12]
            for text, node in zip(new, nodes, strict=True):
                errors.append(abs(node.log - log_probabilities(weights, text[:-1])[text[-1]]))
    assert sum(errors) / len(errors) < 0.1


def test_it_overrules_the_ngrams_and_is_asked_only_about_doubtful_sentences(
    installed, open_predictor, monkeypatch
):
    predictor, runs = open_predictor(typing="shorthand"), []
    run = Transformer.run
    monkeypatch.setattr(Transformer, "run", lambda *given: runs.append(1) or run(*given))

    def mended(text, **options):
        return applied(text, corrections(predictor.with_options(**options), text))

    assert mended("Thank you very much.", typing="careful") == "Thank you very much."
    assert not runs
    # The scripted model is sure that "winds" follows "quillhorn".
    assert mended("A Quillhorn, a quillhorn wns", neural=False).endswith("wins")
    assert mended("A Quillhorn, a quillhorn wns").endswith("winds")


@pytest.mark.parametrize("fault", ["stopped", "too long"])
def test_the_ngrams_reading_stands_if_it_cannot_help(installed, open_predictor, monkeypatch, fault):
    predictor, text = open_predictor(), "cn yu plese opn the windw?"
    if fault == "stopped":
        predictor.resources.transformer()._process.close()
    else:
        monkeypatch.setattr(trees, "ROOM", 3)
    assert applied(text, corrections(predictor, text)) == "Can you please open the window?"
