import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ngram_tui.predictor.personal.learning import (
    allow,
    erase,
    erase_all,
    forget,
    learn_changes,
    learn_whole,
)
from ngram_tui.predictor.personal.model import Personal
from tests.helpers import query, run, words

TWICE = ["My woodjit broke.", "Pass me the woodjit"]


@pytest.fixture
def personal(home):
    with closing(Personal(home / "personal.db")) as opened:
        yield opened


def stored(personal):
    return b"".join(path.read_bytes() for path in personal.file.path.parent.glob("personal.db*"))


def counts(personal):
    personal.refresh()
    return dict(personal.words())


def test_a_new_word_is_offered_once_it_stands_in_two_places(personal, open_predictor):
    predictor = open_predictor()
    learn_changes("a", TWICE[:1])
    assert "woodjit" not in words(predictor.suggest("My woodj"))
    learn_changes("b", TWICE[1:])
    assert words(predictor.suggest("woodj", 1)) == ["woodjit"]
    assert "woodjit" not in words(open_predictor(personal=False).suggest("woodj"))


def test_saving_again_or_under_another_name_counts_nothing_twice(personal, open_predictor):
    text = ["password swordfish"]
    learn_changes("a", text, [""])
    learn_changes("a", text, text)
    learn_changes("b", text, text, renamed_from="a")
    learn_changes("b", ["password swordfish, I think"], text)
    learn_whole({"c": ["password swordfish, I think"]})
    assert counts(personal)["swordfish"] == 1
    for typed in ("password ", "password s", "password sw"):
        assert "swordfish" not in words(open_predictor().suggest(typed))


def test_a_slip_saved_once_never_outranks_the_word(personal, open_predictor):
    learn_changes("a", ["I saw teh cat"])
    assert "teh" not in words(open_predictor().suggest("I saw t", 20))


def test_only_changed_paragraphs_are_learned_and_deleted_ones_are_unlearned(personal):
    learn_changes("a", ["theirs", "mine alone"], ["theirs"])
    assert counts(personal) == {"mine": 1, "alone": 1}
    learn_changes("a", ["theirs", "mine"], ["theirs", "mine alone"])
    assert counts(personal) == {"mine": 1}
    assert b"alone" not in stored(personal)


def test_a_forgotten_word_stays_gone(personal, open_predictor):
    learn_changes("a", ["one thr three", "thr again", *TWICE])
    predictor = open_predictor()
    assert words(predictor.suggest("very mu", 1)) == ["much"]
    for word in ("Thr", "woodjit", "much"):
        forget(word)
    learn_changes("b", ["thr woodjit", "woodjit thr"])
    assert {"thr", "woodjit"}.isdisjoint(counts(personal))
    assert b"woodjit" not in stored(personal)
    assert "three" in words(predictor.suggest("one thr"))
    assert "much" not in words(predictor.suggest("very mu"))
    assert "much" not in words(open_predictor(None, "stored", personal=False).suggest("very mu"))
    allow("much")
    assert words(predictor.suggest("very mu", 1)) == ["much"]


paragraphs = st.lists(
    st.lists(st.sampled_from(["a", "Bo", "c", "."]), max_size=4).map(" ".join), max_size=4
)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(paragraphs, min_size=1, max_size=4))
def test_counts_depend_only_on_the_last_draft(home, drafts):
    tables = []
    for saves in (drafts, drafts[-1:]):
        erase_all()
        learn_changes("seed", ["seed"])
        for before, now in zip([[], *saves], saves, strict=False):
            learn_changes("file", now, before)
        tables.append(
            [query(home / "personal.db", f"SELECT * FROM {t}") for t in ("grams", "contexts")]
        )
    assert tables[0] == tables[1]


def test_several_editors_learn_at_once(personal):
    def write(name):
        for size in range(8):
            learn_changes(name, [f"shared {name}"] * (size + 1), [f"shared {name}"] * size)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(write, ["ann", "bob", "cat"]))
    assert counts(personal) == {"shared": 24, "ann": 8, "bob": 8, "cat": 8}


def test_erasing_a_file_erases_its_paragraphs_everywhere(personal):
    learn_changes("/a", ["shared woodjit", "one"])
    learn_changes("/b", ["shared woodjit", "two"])
    assert (erase(["/a"]).paragraphs, counts(personal)) == ([2], {"two": 1})
    assert b"woodjit" not in stored(personal)


def test_a_password_of_letters_alone_looks_like_a_word(personal):
    learn_changes("a", ["swordfish"])
    assert counts(personal) == {"swordfish": 1}


def test_learn_list_and_erase_from_the_command_line(home):
    Path("mine").mkdir()
    Path("mine/a.txt").write_text("\n".join(TWICE))
    Path("mine/b.md").write_text("A *zebrafish* swims.")
    run("ngram-model", "learn", "mine")
    run("ngram-model", "learn", "mine")
    file = home / "personal.db"
    assert file.stat().st_mode & 0o777 == 0o600
    assert json.loads(run("ngram-model", "words", "--json", "--limit", 1)) == {"woodjit": 2}
    run("ngram-model", "erase", "mine/a.txt")
    assert (b"woodjit" in file.read_bytes(), b"zebrafish" in file.read_bytes()) == (False, True)
    run("ngram-model", "erase", "--all")
    assert b"zebrafish" not in file.read_bytes()
    assert b"mine" not in file.read_bytes()
