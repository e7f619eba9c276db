"""What is offered, and in which form."""

import sqlite3
import subprocess
import sys

import pytest

from ngram_tui.predictor.spelling import known_words
from tests.helpers import query, train_on, words

TEXT = """Yesterday I went to London. Then I flew to New York with a new hat.
We live in New York, and the new year is near. Mr. Smith says so I haven't left.
They saw the White House. They own a white house. My house is a house.
Call 555 or see https://example.org today. I have an iPhone.
Привет мир. हिंदी भाषा सुंदर है। 我们喜欢中文。"""


@pytest.mark.parametrize("method", ["kneser-ney", "blend"])
@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("I went to ", "London"),
        ("We live in ", "New"),
        ("We live in New ", "York"),
        ("hat with a ", "new"),
        ("They saw the White ", "House"),
        ("They own a white ", "house"),
        ("says so ", "I"),
        ("Yester", "Yesterday"),
        ("YESTER", "YESTERDAY"),
        ("to lon", "London"),
        ("an iP", "iPhone"),
        ("I haven'", "haven't"),
        ("I haven’", "haven’t"),
        ("Привет м", "мир"),
        ("हिंदी भा", "भाषा"),
        ("我们喜", "欢"),
    ],
)
def test_first_suggestion(trained, method, text, word):
    assert words(trained(TEXT, method).suggest(text, 1)) == [word]


def test_capitals_follow_sentence_ends_but_not_titles(trained):
    predictor = trained("Done. then we go\nask Mr. then we go")
    assert "Then" in words(predictor.suggest("Done. "))
    assert "then" in words(predictor.suggest("ask Mr. "))


@pytest.mark.parametrize("method", ["kneser-ney", "blend", "laplace"])
def test_only_new_words_are_offered(trained, method):
    predictor = trained(TEXT, method, min_count=1)
    for text in ("", "Call ", "or see ", "left", "today. ", "new"):
        offered = words(predictor.suggest(text, 100))
        assert all(word[0].isalpha() and "/" not in word for word in offered)
        assert text.split(" ")[-1] not in offered


@pytest.mark.parametrize("text", ["costs 100", "100,0", "see https://exa", "www.th", "me@gmail.co"])
def test_nothing_is_offered_inside_a_number_or_an_address(open_predictor, text):
    assert open_predictor().suggest(text) == []


def test_a_word_after_punctuation_brings_its_space(open_predictor):
    predictor = open_predictor()
    assert predictor.suggest("Well,")[0].insert.startswith(" ")
    assert predictor.suggest("Well (")[0].insert[0].isalpha()


def test_context_stops_at_a_paragraph_but_not_at_a_wrapped_line(open_predictor):
    predictor = open_predictor(None, "stored")
    assert predictor.suggest("thank you very\n") == predictor.suggest("")
    wrapped = "That was a kind thing to do for us all, and so I thank you very\n"
    assert words(predictor.suggest(wrapped, 1)) == ["much"]


def test_a_character_model_spells_out_words(trained):
    predictor = trained("the quick brown fox\n" * 20, unit="characters", order=10)
    assert words(predictor.suggest("the qu", 1)) == ["quick"]
    assert words(predictor.suggest("quick ", 1)) == ["brown"]


def test_an_open_model_carries_on_while_it_is_replaced(tmp_path, open_predictor):
    path = train_on(tmp_path / "m.db", "red apple\ngreen pear")
    predictor = open_predictor(path, "kneser-ney")
    train_on(path, "blue plum")
    assert words(predictor.suggest("green ", 1)) == ["pear"]


@pytest.mark.parametrize("state", ["missing", "older"])
def test_the_library_builds_the_starter_by_itself(home, open_predictor, state):
    (home / "starter.db").unlink()
    if state == "older":
        train_on(home / "starter.db", "an earlier build")
    assert words(open_predictor().suggest("Thank you very mu", 1)) == ["much"]


def test_another_method_leaves_the_first_predictor_as_it_was(open_predictor, demo):
    blend = open_predictor(demo)
    katz = blend.with_method("katz", 2)
    assert (blend.method.name, katz.method.name, katz.method.order) == ("blend", "katz", 2)


@pytest.mark.parametrize(
    ("text", "code", "spelling"),
    [
        ("And so I went to the shop in town.", "en", "I"),
        ("Och så gick jag till affären i stan, och det är bra.", "sv", "i"),
        ("I ragazzi sono in casa con la nonna e il cane.", "it", "i"),
    ],
)
def test_a_model_records_its_language(trained, text, code, spelling):
    model = trained(text).model
    assert (model.info.language, model.file.find("i").spelling) == (code, spelling)


def test_what_a_later_release_records_is_no_damage(tmp_path, open_predictor):
    path = train_on(tmp_path / "m.db", "red apple")
    query(path, "INSERT INTO info VALUES ('novelty', '[1]')")
    assert words(open_predictor(path, "mle").suggest("red ")) == ["apple"]


def test_the_library_imports_neither_a_screen_nor_the_trainer():
    code = (
        "import sys; from ngram_tui.predictor import Predictor; Predictor().suggest('a ');"
        "assert not {'textual', 'polars', 'typer', 'rich'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_warming_up_reads_the_lists_for_corrections_and_changes_no_answer(
    open_predictor, monkeypatch
):
    texts = ["I will recieve", "She is beutif", "It is a fenomen", "Thank you very mu"]
    cold, warm = open_predictor(), open_predictor()
    expected = [[each.word for each in cold.suggest(text)] for text in texts]
    list(warm.warm_up())
    monkeypatch.delattr(type(warm.model.file), "commonest_spellings")
    monkeypatch.setattr(known_words, "_last", {})
    assert [[each.word for each in warm.suggest(text)] for text in texts] == expected
    assert "receive" in expected[0]


def test_use_after_closing_is_not_taken_for_damage(open_predictor, home):
    (predictor := open_predictor()).close()
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        predictor.model.file.find("marmalade")
    assert (home / "starter.db").exists()
