"""Whole sentences come back, from the document and from what was learned."""

import json
import shutil
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ngram_tui.predictor import Document, Kind
from ngram_tui.predictor.personal import learning
from ngram_tui.predictor.personal.passages import passages_of
from ngram_tui.predictor.personal.sentences import cues_of, sentences_of
from ngram_tui.storage.files import locations
from tests.driver import headless
from tests.helpers import query, run

CHAIR = "The wheelchair has not yet arrived."
RELEASED = Path(__file__).parents[1] / "released"


@pytest.fixture
def recalled(open_predictor):
    def ask(text, **options):
        found = open_predictor(**options).suggest(text, 5, phrases=True)
        return [each.word for each in found if each.kind is Kind.SENTENCE]

    return ask


def learn(*paragraphs, source="/letters/a.txt"):
    learning.learn_whole({source: list(paragraphs)})


@pytest.mark.parametrize(
    "typed", ["The wh", "the wh", "whe", "Arriv", "Hello. whe", "Hello\nThe w"]
)
def test_a_sentence_comes_back_by_its_opening_or_a_telling_word(recalled, typed):
    learn(f"Good morning, Dr. Shah. {CHAIR} Please ring me.")
    assert recalled(typed) == [CHAIR]
    assert recalled(typed, personal=False) == []


@pytest.mark.parametrize("typed", ["I need a whe", "The weather", CHAIR[:-1]])
def test_none_comes_for_a_new_or_a_finished_sentence(recalled, typed):
    learn(CHAIR)
    assert recalled(typed) == []


@pytest.mark.parametrize("typed", ["The wh", "whee"])
def test_the_document_gives_its_sentences_from_above_and_below(open_predictor, recalled, typed):
    assert recalled(f"Dear Jo,\n\nI am well. {CHAIR} Sorry.\n\n{typed}") == [CHAIR]
    predictor, document = open_predictor(), Document(f"{typed}\n\nI am well. {CHAIR}")
    found = predictor.suggest_for(predictor.query(document, (0, len(typed))), 5, wants_several=True)
    assert CHAIR in [each.word for each in found]


def test_an_archive_does_not_crowd_out_what_was_just_said(recalled):
    learn(*(f"Some wheat is {''.join(letters)}." for letters in product("bcdfghk", repeat=3)))
    learning.learn_spoken(CHAIR)
    assert CHAIR in recalled("whe")


def test_frequent_and_recent_sentences_come_first(recalled):
    one, two, three = (f"The nurse comes on {day}." for day in ("Monday", "Friday", "Sunday"))
    learn(one, two, three)
    assert recalled("nurs") == [three, two, one]
    learning.learn_spoken(one)
    assert recalled("nurs") == [one, three, two]


@pytest.mark.parametrize(
    "sentence",
    [
        "My wheelchair locker has the code 4711.",
        "My wheelchair account uses hunter2 now.",
        "My wheelchair is shown at clinic.com today.",
        "My wheelchair password: swordfish is new.",
        "My wheelchair is a piece of shit.",
    ],
)
def test_none_with_a_number_a_secret_or_profanity_comes_back(recalled, sentence):
    assert recalled(f"{sentence}\nMy wheel") == []
    learn(sentence)
    assert recalled("My wheel") == recalled("wheel") == []


@pytest.mark.parametrize(
    "remove",
    [
        lambda: learning.forget("wheelchair"),
        lambda: learning.erase(["/letters"]),
        learning.erase_all,
        lambda: learning.learn_changes("/letters/a.txt", ["Ring me."], [f"Ring me. {CHAIR}"]),
    ],
)
def test_a_removed_sentence_leaves_no_trace(recalled, remove):
    learn(f"Ring me. {CHAIR}")
    assert recalled("arriv") == [CHAIR]
    remove()
    assert recalled("arriv") == []
    assert b"wheelchair" not in locations.personal_model().read_bytes()


def test_a_forgotten_word_hides_the_documents_sentence_too(recalled):
    learning.forget("wheelchair")
    assert recalled(f"{CHAIR}\narriv") == []


@pytest.mark.parametrize(
    "sentence",
    [
        'She said, "It\'s well-known (and/or true)!"',
        "We meet at noon — or two p.m. at Mr. Day's…",
        "¿Dónde está l'école?",
        "我需要去洗手间。",
    ],
)
def test_a_stored_sentence_is_written_as_it_was(sentence):
    [passage] = passages_of([sentence])
    assert list(sentences_of(passage)) == [sentence]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from("ab"), st.lists(st.integers(0, 3), max_size=4))))
def test_sentences_and_cues_follow_the_paragraphs(steps):
    texts = ["Tea is ready. Come here.", "Come here.", "Tea is cold.", "Ring 999. Come here."]
    learning.erase_all()
    learn("Always here.", source="/kept")
    for source, chosen in steps:
        learn(
            *(texts[each] for each in chosen), f"This is only in {source * 9} " * 20, source=source
        )
    path = locations.personal_model()
    expected = Counter()
    for text, copies in query(path, "SELECT text, copies FROM paragraphs"):
        expected.update(list(sentences_of(text)) * copies)
    assert dict(query(path, "SELECT text, count FROM sentences")) == expected
    cues = query(path, "SELECT cue, text FROM cues LEFT JOIN sentences ON id = sentence")
    assert sorted(cues) == sorted((cue, text) for text in expected for cue in cues_of(text))


def test_taking_a_sentence_replaces_its_cue_and_one_undo_brings_that_back():
    learn(CHAIR)
    with headless() as session:
        for key in "Hello. whe":
            session.type(key)
        assert session.offer.for_accept_key.kind is Kind.COMPLETION
        session.accept(next(each for each in session.offer.slots if each.word == CHAIR))
        assert session.buffer.raw == f"Hello. {CHAIR} "
        session.buffer.undo()
        assert session.buffer.raw == "Hello. whe"


def served(*requests):
    lines = "".join(json.dumps(each) + "\n" for each in requests)
    return list(map(json.loads, run("ngram-model", "serve", input=lines).splitlines()))


def test_serve_gives_several_words_from_the_start_of_the_word_being_typed():
    learn(CHAIR)
    asked = {"text": "The wheelchair ha", "k": 5}
    plain, longer, wrong = served(asked, asked | {"phrases": True}, asked | {"phrases": 1})
    assert not any(" " in each for each in plain["words"])
    assert "has not yet arrived." in longer["words"] and len(longer["words"]) == 5
    assert "phrases" in wrong["error"]


@pytest.mark.parametrize(
    ("release", "sentence"),
    [("e9a652a", "Pass me the woodjit."), ("9444ac1", "Pass me the other woodjit.")],
)
def test_what_a_release_learned_is_recalled(home, recalled, release, sentence):
    shutil.copy(RELEASED / release / "personal.db", home)
    stored = locations.personal_model().read_bytes()
    with headless(private=True):
        pass
    assert locations.personal_model().read_bytes() == stored
    with headless():
        pass
    assert recalled("Pass m") == [sentence]
    assert recalled("Ask ") == []  # that sentence has a forgotten word
    learning.erase(["/letters"])
    assert query(locations.personal_model(), "SELECT * FROM cues") == []
