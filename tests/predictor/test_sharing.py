"""Several writers on one set of open files and one transformer."""

import threading

import pytest

from ngram_tui.errors import MethodError
from ngram_tui.predictor import Document, Predictor, Resources
from ngram_tui.predictor.models.model import Model
from tests.helpers import train_on, words

TEXT = "Then we heard the "


@pytest.fixture
def resources():
    with Resources() as opened:
        yield opened


def test_a_change_of_options_touches_no_other_writer_and_reopens_nothing(
    installed, resources, demo, monkeypatch
):
    first, second = (Predictor(demo, resources=resources) for _ in range(2))
    assert first.packs == second.packs
    monkeypatch.delattr(Model, "__init__")
    assert "fuck" in words(second.with_options(allow_profanity=True).suggest("what the fuc"))
    assert "quillhorn" not in words(second.with_options(neural=False).suggest(TEXT + "q"))
    assert second.with_options(model=None).model.info.starter
    assert second.with_method("katz").method.name == "katz"
    assert "fuck" not in words(first.suggest("what the fuc"))
    assert "quillhorn" in words(first.suggest(TEXT + "q"))
    assert first.method.label == "blend+neural"


def test_the_method_and_the_order_outlast_other_changes(resources, demo):
    katz = Predictor(demo, "katz", 2, resources=resources)
    starter = katz.with_options(model=None)
    assert (starter.method.name, starter.method.ngrams.order) == ("blend", 2)
    for other in (
        katz.with_options(language="en"),
        katz.with_options(neural=False, allow_profanity=True),
        starter.with_options(model=demo),
    ):
        assert (other.method.name, other.method.order) == ("katz", 2)
    with pytest.raises(MethodError, match="needs counts"):
        starter.with_method("katz")


def test_only_the_maker_of_the_resources_closes_them(open_predictor):
    owner = open_predictor()
    owner.with_method("stored").close()
    Predictor(resources=owner.resources).close()
    assert words(owner.suggest("Thank you very mu", 1)) == ["much"]


def test_a_model_that_was_trained_again_is_opened_again(resources, tmp_path):
    path = train_on(tmp_path / "m.db", "red apple")
    old = Predictor(path, "mle", resources=resources)
    train_on(path, "red plum")
    new = old.with_options(model=path)
    assert [words(each.suggest("red ")) for each in (old, new)] == [["apple"], ["plum"]]


def test_a_source_keeps_nothing_from_one_writers_query_for_anothers(installed, resources):
    predictor = Predictor(resources=resources)
    blend = predictor.method
    ours, theirs = (
        predictor.query(each, each.end) for each in (Document(TEXT + "q"), Document(TEXT + "Z"))
    )
    blend.propose(ours, bool)
    alone = blend.gather(["quillhorn"], ours).features
    blend.propose(theirs, bool)
    assert (blend.gather(["quillhorn"], ours).features == alone).all()


def test_one_writers_key_does_not_cancel_anothers_question(installed):
    documents = [Document(f"{earlier} " * 300 + TEXT + "q") for earlier in ("One.", "Two words.")]
    is_ready, answered = threading.Event(), {each: threading.Event() for each in documents}
    with Resources(waits=False) as resources:
        resources.listen(lambda document: answered.get(document, is_ready).set())
        predictor = Predictor(resources=resources)
        assert is_ready.wait(60)
        with resources.transformer()._lock:  # so that both have asked before either is answered
            for document in documents:
                predictor.suggest_at(document, document.end)
        assert all(each.wait(60) for each in answered.values())
