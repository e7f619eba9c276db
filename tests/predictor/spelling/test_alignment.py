"""The beam search finds what aligning each pair of words on its own does."""

import math
import random

import numpy as np
import pytest

from ngram_tui.errors import NgramError
from ngram_tui.predictor.spelling import alignment
from ngram_tui.predictor.spelling.alphabet import Alphabet
from ngram_tui.predictor.spelling.channel import Channel, english_tables, styles
from ngram_tui.predictor.spelling.trie import Trie
from ngram_tui.predictor.spelling.word_index import WordIndex
from ngram_tui.text.keyboards import rows_of
from ngram_tui.text.language import ENGLISH, LANGUAGES
from scripts.fit_channel import best_events, symbols


def random_words(seed, count):
    chooser = random.Random(seed)
    return sorted(
        {"".join(chooser.choices("aesdt", k=chooser.randint(1, 4))) for _ in range(count)}
    )


def scores(words, typed, style, language=ENGLISH, layout="", is_whole=True):
    index = WordIndex(words, np.full(len(words), 0.01), Alphabet(words), has_sounds=False)
    channel = Channel(styles()[style], index.alphabet, rows_of(layout, language), None)
    if is_whole:
        found = index.matches(channel, index.alphabet.rows([typed]), np.array([-40.0]))
    else:
        found = index.beginnings(channel, typed, -40)
    return {words[word]: score for word, score in zip(found.words, found.scores, strict=True)}


@pytest.mark.parametrize("seed", range(3))
def test_a_trie_node_holds_the_words_with_its_beginning(seed):
    words = random_words(seed, 60)
    random.Random(seed).shuffle(words)
    alphabet, weights = Alphabet(words), np.arange(len(words), dtype=float)
    trie, spelled = Trie(alphabet.rows(words), weights), {0: ""}
    letters = {alphabet.symbol(letter): letter for letter in "aesdt\n"}
    for node in range(len(trie.symbols)):
        for child in trie.children(np.array([node]))[1].tolist():
            spelled[child] = spelled[node] + letters[trie.symbols[child]]
        below = [at for at, word in enumerate(words) if f"{word}\n".startswith(spelled[node])]
        assert sorted(trie.rows_through(np.array([node]))[1]) == below
        assert trie.best[node] == max(below)


@pytest.mark.parametrize("style", styles())
def test_a_wide_beam_gives_the_best_alignment_of_every_pair(style, monkeypatch):
    monkeypatch.setattr(alignment, "_BEAM", 1000)
    monkeypatch.setattr(alignment, "_MOST_LOST", 4)
    monkeypatch.setattr(alignment, "_AT_ONCE", 3)
    words, typed = [word for word in random_words(1, 100) if len(word) == 4], random_words(2, 10)
    index = WordIndex(words, np.ones(len(words)), Alphabet([]), has_sounds=False)
    channel = Channel(styles()[style], index.alphabet, rows_of("", ENGLISH), english_tables())
    found = index.matches(channel, index.alphabet.rows(typed), np.full(len(typed), -500.0))
    assert len(found.scores) == len(words) * len(typed)
    for place, word, score in zip(*found, strict=True):
        alone, _ = best_events(channel, symbols(typed[place]), symbols(words[word]))
        assert score == pytest.approx(alone + math.log(channel.style.rough), abs=1e-3)


def test_neighbouring_keys_follow_the_layout():
    words = ["tun", "aun"]
    # T lies beside Z on a German keyboard, and A does on an English one.
    german, english = (scores(words, "zun", "tremor", each) for each in (LANGUAGES["de"], ENGLISH))
    assert max(german, key=german.get) == "tun" and max(english, key=english.get) == "aun"
    assert scores(words, "zun", "tremor", layout="qwertz") == german
    assert scores(words, "zun", "tremor", layout="qwertzuiop asdfghjkl yxcvbnm") == german
    with pytest.raises(NgramError, match="no such keyboard"):
        rows_of("qwirty", ENGLISH)


@pytest.mark.parametrize(
    ("typed", "meant"), [("grusse", "grüße"), ("елка", "ёлка"), ("dont", "don't")]
)
def test_a_lost_mark_costs_little(typed, meant):
    assert scores([meant], typed, "tremor")[meant] > -1.5


def test_a_beginning_matches_longer_words_only_while_a_word_is_typed():
    assert scores(["tomorrow"], "tmr", "shorthand", is_whole=False)["tomorrow"] > -1
    assert scores(["tomorrow"], "tmr", "shorthand").get("tomorrow", -99) < -5
