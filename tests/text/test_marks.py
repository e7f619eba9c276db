"""Sentence ends, closing marks and abbreviations in several languages."""

import pytest

from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.composing.spacing import Spacing
from ngram_tui.predictor import Kind, Suggestion
from ngram_tui.text.casing import starts_sentence
from ngram_tui.text.cursor import read_cursor
from ngram_tui.text.language import LANGUAGES
from ngram_tui.text.paragraphs import Wrapping
from ngram_tui.text.tokens import Tokeniser


def cursor_after(text, code):
    return read_cursor(text, Tokeniser(language=LANGUAGES[code]), Wrapping())


@pytest.mark.parametrize(
    ("code", "text", "is_start"),
    [
        ("de", "wir brauchen ggf. ", False),
        ("de", "es gibt z. B. ", False),
        ("de", "Das ist meine Art. ", True),
        ("en", "Ask Sen. ", False),
        ("fi", "Tiedän sen. ", True),
        ("ru", "дом на ул. ", False),
        ("ru", "Это я. ", True),
        ("fr", "Il y en a. ", True),
        ("el", "τι κάνεις; ", True),
        ("el", "τι κάνεις\u037e ", True),
        ("en", "I came; ", False),
        ("ur", "شکریہ۔ ", True),
        ("hi", "धन्यवाद॥ ", True),
        ("ja", "「はい。」", True),
        ("de", "Sehr geehrte Frau Müller,\n\n", False),
        ("de", "Betreff\nLiebe Anna,\n", False),
        ("de", "Liebe Anna!\n", True),
        ("de", "Liebe Grüße,\n", True),
        ("pl", "Szanowna Pani,\n\n", False),
        ("nl", "Geachte heer,\n\n", True),
        ("en", "Hi Anna,\n\n", True),
    ],
)
def test_where_a_sentence_starts(code, text, is_start):
    assert starts_sentence(cursor_after(text, code)) is is_start


@pytest.mark.parametrize(
    ("before", "word", "mark", "text"),
    [
        ("", "धन्यवाद", "।", "धन्यवाद। "),
        ("", "سلام", "،", "سلام، "),
        ("", "شکریہ", "۔", "شکریہ۔ "),
        ("", "لماذا", "؟", "لماذا؟ "),
        ("", "OK", "。", "OK。"),
        ("„", "gut", "“", "„gut“ "),
        ("»", "gut", "«", "»gut« "),
        ("«", "да", "»", "«да» "),
        ("", "sagt", "»", "sagt »"),
        ("", "said", "“", "said “"),
    ],
)
def test_a_closing_mark_takes_the_place_of_an_accepted_words_space(before, word, mark, text):
    spacing = Spacing(buffer := Buffer(before))
    buffer.move(buffer.document.end)
    spacing.accept(Suggestion(Kind.COMPLETION, word, "", word, 0, 1, 0, None), adds_space=True)
    spacing.type(mark, moves_space_on=True)
    assert buffer.raw == text


def test_a_word_after_a_closing_mark_brings_its_space():
    assert cursor_after("धन्यवाद।", "hi").needs_space and cursor_after("سلام،", "fa").needs_space
    assert not cursor_after("はい。", "ja").needs_space
