"""Files that released versions wrote. `answers.json` has what those versions made of them."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from ngram_tui.storage.files.settings import Settings
from tests.driver import editing
from tests.helpers import query, run, words

RELEASE = Path(__file__).parents[1] / "released" / "e9a652a"
ANSWERS = json.loads((RELEASE / "answers.json").read_text())


@pytest.mark.parametrize("name", ["trained.db", "imported.db"])
def test_models_give_the_same_answers(open_predictor, name):
    for method, answers in ANSWERS[name].items():
        predictor = open_predictor(RELEASE / name, method)
        for text, expected in answers.items():
            found = [
                [each.word, pytest.approx(each.probability)] for each in predictor.suggest(text, 3)
            ]
            assert found == expected
    blend = open_predictor(RELEASE / name, "blend")
    assert words(blend.suggest("We oil the woo", 1)) == ["woodjit"]
    assert blend.model.language.code == "en"
    assert ("sun", "goes") in query(RELEASE / name, "SELECT w1, w2 FROM ngrams_2")


def test_a_trained_model_keeps_its_slices_and_sources():
    assert "evening.txt" in run("ngram-model", "stats", "-m", RELEASE / "trained.db")
    assert "words of the test slice" in run("ngram-model", "bench", "-m", RELEASE / "trained.db")


def test_the_personal_model(home, open_predictor):
    shutil.copy(RELEASE / "personal.db", home)
    assert json.loads(run("ngram-model", "words", "--json")) == ANSWERS["words"]
    predictor = open_predictor()
    assert words(predictor.suggest("Pass me the woo", 1)) == ["woodjit"]
    assert "Zorblat" not in words(predictor.suggest("Ask Zorblat and Zorblat. Zor"))
    run("ngram-model", "learn", "-", input="Zorblat sings")
    assert json.loads(run("ngram-model", "words", "--json")) == ANSWERS["words"] | {"sings": 1}
    files = json.loads(run("ngram-model", "words", "--files", "--json"))
    assert files == {"-": 1, "/letters/a.txt": 3, "/letters/b.txt": 3, "/letters/copy of a.txt": 3}
    run("ngram-model", "erase", "/letters")
    assert json.loads(run("ngram-model", "words", "--json")) == {"sings": 1}


def test_settings(home):
    shutil.copy(RELEASE / "settings.json", home)
    assert (
        asdict(Settings.load()).items() >= json.loads((home / "settings.json").read_text()).items()
    )


async def test_a_recovery_copy(home):
    shutil.copytree(RELEASE / "recovery", home / "recovery")
    async with editing() as user:
        assert user.text == "Nearly lost café\r\nsecond line"
        file = user.session.draft.file
        assert (file.path, file.codec) == (Path("/letters/draft.txt"), "cp1252")
        await user.send("!")
    async with editing() as user:
        assert user.text == "Nearly lost café\r\nsecond line!"
