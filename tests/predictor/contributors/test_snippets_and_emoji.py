"""What a snippet expands to, and where emoji are offered."""

from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ngram_tui.predictor.personal import learning, own_words
from ngram_tui.text.placeholders import as_literal, expanded
from tests.editing.composing.test_typed_text import typed
from tests.helpers import words
from tests.language_client import started_server


@pytest.mark.parametrize(
    ("snippet", "keys", "text"),
    [
        ("on my way", "Done. omw\t", "Done. On my way"),
        ("on my way", "I am omw\t", "I am on my way"),
        ("on my way", "Title: Omw\t", "Title: On my way"),
        ("me@example.org", "Done. omw\t", "Done. me@example.org"),
        ("example.org", "omw\t", "example.org"),
        ("iPhone case", "omw\t", "iPhone case"),
        ("dear {{cursor}},\nthanks", "omw\tAnn", "Dear Ann,\nthanks"),
        ("{{cursor}} it is", "omw\tSo", "So it is"),
    ],
)
def test_a_snippet_takes_its_capital_and_places_the_cursor(snippet, keys, text):
    own_words.set_snippet("omw", snippet)
    assert typed(keys, fewest_keys=False) == text


def test_a_snippet_is_also_offered_as_stored_and_has_todays_date(open_predictor):
    own_words.set_snippet("on", "on {{date}}")
    days = {date.today()}
    offered = words(open_predictor().suggest("on", 2))
    assert offered in [[f"On {day}", f"on {day}"] for day in days | {date.today()}]


@pytest.mark.parametrize(("is_able", "text"), [(True, r"\$5 ${0}{a\}"), (False, "$5 {a}")])
def test_a_language_client_that_can_is_told_the_cursors_place(is_able, text):
    own_words.set_snippet("fee", "$5 {{cursor}}{a}")
    able = {"completion": {"completionItem": {"snippetSupport": is_able}}}
    with started_server("file:///a.txt") as client:
        client.ask("initialize", capabilities={"textDocument": able})
        client.open("fee")
        first = client.items("completion", 0, 3)[0]
    assert (first["textEdit"]["newText"], first.get("insertTextFormat") == 2) == (text, is_able)


def test_placeholders():
    now = datetime(2026, 3, 7)
    assert expanded("{{date:%d.%m.%Y}} {{cursor}}ab{{cursor}}", now) == ("07.03.2026 ab", 2)
    assert expanded(r"\{{date}} {{name}} {date}", now) == ("{{date}} {{name}} {date}", 0)


@given(st.lists(st.sampled_from(["\\", "{", "}", "{{date}}", "{{cursor}}", "{{date:%d}}", "a"])))
def test_any_text_can_be_kept_as_it_is(parts):
    assert expanded(as_literal("".join(parts)), datetime(2026, 3, 7)) == ("".join(parts), 0)


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("Hi :smile\t", "Hi 😄"),
        ("Hi :smile:\t", "Hi 😄"),
        (":+1\t", "👍"),
        ("I :heart\t", "I ❤\ufe0f"),
        (":birthday_c\t", "🎂"),
    ],
)
def test_an_emoji_by_its_name(keys, text):
    assert typed(keys, fewest_keys=False) == text


@pytest.mark.parametrize("emoji", ["😄", "👍🏽", "🇩🇪"])
def test_a_word_after_an_emoji_brings_a_space(open_predictor, emoji):
    found = open_predictor().suggest(f"Hi {emoji}\n" * 3 + f"Hi {emoji}")
    assert found and all(each.insert == f" {each.word}" for each in found)


@pytest.mark.parametrize("text", ["note:smile", "std::smile", "Hi :D", "at 10 :30", ":qqzz"])
def test_other_colons_bring_no_emoji(open_predictor, text):
    assert all(word.isascii() for word in words(open_predictor().suggest(text)))


@pytest.mark.parametrize("emoji", ["😴", "❤\ufe0f", "👍🏽", "🇩🇪", "🤷\u200d♀\ufe0f"])
def test_an_emoji_that_is_often_put_in_a_place_is_offered_there(open_predictor, emoji):
    predictor, line = open_predictor(), f"Good night {emoji}\n"
    assert emoji not in words(predictor.suggest(line + "Good night "))
    assert predictor.suggest(line * 3 + "Good night ")[0].word == emoji
    assert emoji not in words(predictor.suggest(line * 3 + "Good morning "))
    learning.learn_whole({"chat": [line] * 3})
    assert predictor.suggest("Good night ")[0].insert == emoji
    assert emoji not in words(predictor.with_options(personal=False).suggest("Good night "))
