"""Files that released versions wrote. `answers.json` has what those versions made of them."""

import json
import shutil
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from ngram_tui.predictor.neural.installation import checked_manifest
from ngram_tui.predictor.neural.pieces import Pieces
from ngram_tui.predictor.neural.runs import LONG, Lane
from ngram_tui.predictor.neural.runtime import Runtime
from ngram_tui.storage.files.settings import Settings
from ngram_tui.text.sources.options import ReadOptions
from ngram_tui.trainer.recipe import Recipe
from tests.driver import editing
from tests.helpers import learned, query, run, words

FIRST, SECOND = (Path(__file__).parents[1] / "released" / each for each in ("e9a652a", "9444ac1"))
each_release = pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda path: path.name)


def answers_of(release):
    return json.loads((release / "answers.json").read_text())


@each_release
@pytest.mark.parametrize("name", ["trained.db", "imported.db"])
def test_models_give_the_same_answers(open_predictor, release, name):
    for method, answers in answers_of(release)[name].items():
        predictor = open_predictor(release / name, method)
        for text, expected in answers.items():
            found = [
                [each.word, pytest.approx(each.probability)] for each in predictor.suggest(text, 3)
            ]
            assert found == expected
    blend = open_predictor(release / name, "blend")
    assert words(blend.suggest("We oil the woo", 1)) == ["woodjit"]
    assert blend.model.language.code == "en"
    assert ("sun", "goes") in query(release / name, "SELECT w1, w2 FROM ngrams_2")


@pytest.mark.parametrize(("release", "source"), [(FIRST, "evening.txt"), (SECOND, "letters")])
def test_a_trained_model_keeps_its_slices_and_sources(release, source):
    assert source in run("ngram-model", "stats", "-m", release / "trained.db")
    assert "words of the test slice" in run("ngram-model", "bench", "-m", release / "trained.db")


def test_the_first_personal_model(home, open_predictor):
    shutil.copy(FIRST / "personal.db", home)
    assert json.loads(run("ngram-model", "words", "--json")) == answers_of(FIRST)["words"]
    predictor = open_predictor()
    assert words(predictor.suggest("Pass me the woo", 1)) == ["woodjit"]
    assert "Zorblat" not in words(predictor.suggest("Ask Zorblat and Zorblat. Zor"))
    run("ngram-model", "learn", "-", input="Zorblat sings")
    assert json.loads(run("ngram-model", "words", "--json")) == answers_of(FIRST)["words"] | {
        "sings": 1
    }
    files = json.loads(run("ngram-model", "words", "--files", "--json"))
    assert files == {"-": 1, "/letters/a.txt": 3, "/letters/b.txt": 3, "/letters/copy of a.txt": 3}
    run("ngram-model", "erase", "/letters")
    assert json.loads(run("ngram-model", "words", "--json")) == {"sings": 1}


@each_release
def test_settings(home, release):
    shutil.copy(release / "settings.json", home)
    assert (
        asdict(Settings.load()).items() >= json.loads((home / "settings.json").read_text()).items()
    )


async def test_a_recovery_copy(home):
    shutil.copytree(FIRST / "recovery", home / "recovery")
    async with editing() as user:
        assert user.text == "Nearly lost café\r\nsecond line"
        file = user.session.draft.file
        assert (file.path, file.codec) == (Path("/letters/draft.txt"), "cp1252")
        await user.send("!")
    async with editing() as user:
        assert user.text == "Nearly lost café\r\nsecond line!"


def test_the_second_personal_model(home, open_predictor):
    shutil.copy(SECOND / "personal.db", home)
    answers = answers_of(SECOND)
    assert json.loads(run("ngram-model", "words", "--json")) == answers["words"]
    assert json.loads(run("ngram-model", "words", "--files", "--json")) == answers["files"]
    run("ngram-model", "learn", "-", input="Zorblat sings")  # a write, which may migrate the file
    assert learned() == answers["words"] | {"sings": 1}
    predictor = open_predictor()
    assert words(predictor.suggest("Pass me the woo", 1)) == ["woodjit"]
    assert "Zorblat" not in words(predictor.suggest("Ask Zorblat and Zorblat. Zor"))
    run("ngram-model", "erase", "/letters")
    assert set(learned()) == {"sings"}
    assert words(predictor.suggest("Ask Frobi", 1)) == ["Frobisham"]
    assert predictor.suggest("addr", 1)[0].insert == "1 Example Row\nExampleton"


async def test_private_lines_of_a_recovery_copy_are_not_learned(home):
    shutil.copytree(SECOND / "recovery", home / "recovery")
    async with editing() as user:
        assert user.text == "A public quillhorn.\r\nA private zephyrine.\r\nCafé"
        draft = user.session.draft
        assert (draft.file.path, draft.file.codec) == (Path("/letters/draft.txt"), "cp1252")
        draft.save(replace(draft.file, path=Path("draft.txt")), overwrite=False)
        user.settle()
    assert set(learned()) == {"a", "public", "quillhorn", "café"}


def test_a_recipe_still_adds_to_its_model(home):
    shutil.copy(SECOND / "trained.db", "moved.db")
    [stored] = shutil.copytree(SECOND / "recipes", home / "recipes").iterdir()
    [source] = Recipe.of(Path("moved.db")).sources
    assert (source.path, source.options) == ("/letters", ReadOptions("latin-1", include=("*.txt",)))
    # The recorded folder is not on this machine, so a copy takes its place.
    Path("letters").mkdir()
    shutil.copy(SECOND / "evening.txt", "letters")
    stored.write_text(stored.read_text().replace('"/letters"', '"letters"'))
    Path("more.txt").write_text("The quillhorn sounds.")
    run("ngram-train", "moved.db", "more.txt", "--add")
    assert query("moved.db", "SELECT name FROM sources") == [("letters",), ("more.txt",)]
    assert query("moved.db", "SELECT value FROM info WHERE name = 'order'") == [("3",)]


def test_a_converted_transformer_gives_the_same_probabilities(home):
    folder = shutil.copytree(SECOND / "transformer", home / "transformer")
    answers = answers_of(SECOND)["transformer"]
    assert checked_manifest(folder).name == "tiny"
    tokens = Pieces(folder).encode(answers["text"])
    assert list(tokens) == answers["tokens"]
    [probabilities] = Runtime(folder).run(Lane(LONG).plan(tokens, [()]))
    for token, expected in answers["likeliest"].items():
        # Processors differ a little in their 8-bit arithmetic.
        assert probabilities[int(token)] == pytest.approx(expected, rel=0.03)
    assert "transformer" in run("ngram-model", "predict", answers["text"], "--explain")
