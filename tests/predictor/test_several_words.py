"""Slots of several words, the openings of replies, and reading what is being answered."""

from ngram_tui.predictor import Document, Kind, Suggestion
from ngram_tui.predictor.contributors import slots
from ngram_tui.predictor.neural import window
from ngram_tui.predictor.personal import learning
from tests.helpers import words


def offered(word, confidence, kind=Kind.COMPLETION, extra_keys=0):
    return Suggestion(kind, word, "", word, 0, confidence, confidence, None, extra_keys=extra_keys)


def test_a_longer_suggestion_takes_a_slot_only_if_it_saves_more_keys():
    found = [offered("a", 0.3), offered("b", 0.1), offered("c", 0.05)]
    weak = offered("a x", 0.04, Kind.WORDS, 1)  # 0.04 keys, against 0.05 for "c"
    strong = offered("Long one.", 0.02, Kind.SENTENCE, 20)  # 0.4 keys, yet "a" stays first
    assert words(slots.with_longer(found, [weak], 3)) == ["a", "b", "c"]
    assert words(slots.with_longer(found, [weak, strong], 3)) == ["a", "Long one.", "b"]
    assert words(slots.with_longer(found, [strong], 1)) == ["a"]
    found[2] = offered("c", 0, Kind.CORRECTION)
    assert words(slots.with_longer(found, [strong], 3)) == ["a", "c", "Long one."]


def test_likely_words_come_together_but_never_a_forgotten_one(open_predictor):
    predictor = open_predictor()
    assert "lot of" in words(predictor.suggest("There are a ", 5, phrases=True))
    assert "lot of" not in words(predictor.suggest("There are a ", 5))
    learning.forget("of")
    assert "lot of" not in words(predictor.suggest("There are a ", 5, phrases=True))


def test_a_reply_opens_by_what_was_asked(open_predictor):
    def openings(text):
        return {word.rstrip(",") for word in words(open_predictor().suggest(text, 5, phrases=True))}

    assert {"Yes", "No"} <= openings("Are you cold?\n")
    assert "Yes" not in openings("Where is it?\n") | openings("Are you cold?\n\n")
    assert "Yes," in words(open_predictor().suggest("Are you cold?\nY", 5, phrases=True))


def read_before(predictor, text):
    before, _, after = text.partition("|")
    query = predictor.query(Document(before + after), Document(before).end)
    return window.text_before_word(query, window.FAR)[0]


def test_the_transformer_reads_the_quoted_mail_first(open_predictor):
    mail = "Hi, |\n\nJo wrote:\n> Is the ramp\n> ready?\n>\n> Jo\n> > An older mail.\n"
    assert read_before(open_predictor(), mail) == "Is the ramp ready?\nJo\n\nHi,"
    assert read_before(open_predictor(), "Hi, |\n\nMore of my own.") == "Hi,"


def test_the_transformer_reads_the_diff_first(open_predictor):
    listed = "Fix |\n# Changes to be committed:\n#\tmodified:   ramp.py\n"
    diff = "diff --git a/ramp.py b/ramp.py\n--- a/ramp.py\n+++ b/ramp.py\n"
    diff += "@@ -1 +1 @@\n same\n-  a\n+  b"
    predictor, end = open_predictor(), "\n\nCommit message:\nFix"
    assert read_before(predictor, listed) == f"diff ramp.py{end}"
    assert read_before(predictor, listed + diff) == f"diff ramp.py\n-a\n+b{end}"
