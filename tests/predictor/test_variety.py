"""British and American spellings."""

import pytest

from ngram_tui.predictor.personal import learning
from ngram_tui.study.correction import corrections
from ngram_tui.text.british import british
from tests.helpers import words

BRITISH_TEXT = "I realise that my neighbour likes the colour. "


@pytest.mark.parametrize(
    ("language", "text", "first", "absent"),
    [
        ("en-GB", "my fav", "favourite", "favorite"),
        ("en_AU,de", "what is your ", "favourite", "favorite"),
        ("en-GB", "my favrite", "favourite", "favorite"),
        ("en-GB", "I didn't realis", "realise", "realize"),
        ("en-GB", "my favori", "favorite", "favourite"),
        ("en-GB", "at Pearl Har", "Harbor", ""),
        ("en-US", BRITISH_TEXT + "My fav", "favorite", "favourite"),
        ("en-US", "the colou", "colour", "color"),
        ("en", "His behavi", "behavior", ""),
        ("en", BRITISH_TEXT + "His behavi", "behaviour", "behavior"),
        ("en", "The colour of my neighbour, I realize. I didn't reali", "realize", "realise"),
        ("en", "I saw grey. My fav", "favorite", ""),
    ],
)
def test_which_spelling_comes_first(open_predictor, language, text, first, absent):
    found = words(open_predictor(language=language).suggest(text))
    assert found[0] == first and absent not in found


def test_plain_english_follows_what_was_learned_unless_the_document_differs(open_predictor):
    predictor = open_predictor()
    assert predictor.suggest("His behavi")[0].word == "behavior"
    learning.learn_whole({"-": [BRITISH_TEXT]})
    assert predictor.suggest("His behavi")[0].word == "behaviour"
    assert predictor.suggest("My favorite center. His behavi")[0].word == "behavior"


def test_a_word_that_is_only_a_name_in_america_has_no_capital(open_predictor):
    assert "grey" in words(open_predictor(language="en-GB").suggest("a dark gre"))


def test_a_british_word_has_the_american_ones_followers(open_predictor):
    predictor = open_predictor(language="en-GB")
    assert words(predictor.suggest("I realised ", 2)) == words(predictor.suggest("I realized ", 2))


@pytest.mark.parametrize(("language", "word"), [("en-GB", "favourite"), ("en-US", "favorite")])
def test_a_mend_has_the_writers_spelling_and_leaves_the_other_alone(open_predictor, language, word):
    text = "My favrite colour is grey, and my neighbor will realise it is not gray."
    assert [each.proposed for each in corrections(open_predictor(language=language), text)] == [
        word
    ]


@pytest.mark.parametrize(
    "word",
    "honorary humorous laboratory cluster meter program check capsize prize enrolled".split(),
)
def test_words_that_are_the_same_in_britain(word):
    assert british(word) == word
