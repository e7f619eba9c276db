"""While a word is typed, completions and corrections compete, and no misspelling is taught back."""

import pytest

from ngram_tui.errors import NgramError
from ngram_tui.predictor import Document, Kind
from ngram_tui.predictor.personal import own_words
from ngram_tui.predictor.personal.learning import learn_whole
from tests.helpers import train_on, words

MISSPELLED = {
    "wensday": "Wednesday",
    "becuase": "because",
    "nessesary": "necessary",
    "enuf": "enough",
}


def ghost(predictor, text):
    return next(iter(words(predictor.suggest(text))), None)


def style(predictor, text):
    document = Document(text)
    return predictor.query(document, document.end).style


def test_the_word_that_is_meant_comes_first(open_predictor):
    meant = {
        "I sed": "said",
        "I thort": "thought",
        "go on wensday": "Wednesday",
        "infformmat": "information",
        "see you tmrw": "tomorrow",
        "Thank you verymuch": "very much",
        "out side": "outside",
        "PLea": "Please",
        "My frei": "friend",
        "It was independan": "independent",
        "at 5 oclo": "o'clock",
        "My favourite colou": "colour",
        "lock the mutex": None,
    }
    predictor = open_predictor()
    assert {text: ghost(predictor, text) for text in meant} == meant


def test_two_halves_are_replaced_together(open_predictor):
    first = open_predictor().suggest("We went out side")[0]
    assert (first.kind, first.insert, first.replaces) == (Kind.CORRECTION, "outside", 8)


@pytest.mark.parametrize("where", ["document", "personal model", "corpus"])
def test_a_misspelling_is_never_taught_back(open_predictor, tmp_path, where):
    written = "".join(f"It is {word} now. We say {word} here.\n" for word in MISSPELLED)
    written += (
        "Oil the woodjit with Okonkwo. Lock the mutex, the woodjit and the mutex. Ask Okonkwo.\n"
    )
    if where == "personal model":
        learn_whole({"diary": written.splitlines()})
    corpus = train_on(tmp_path / "m.db", written) if where == "corpus" else None
    predictor, before = open_predictor(corpus), written * (where == "document") + "It is "
    for wrong, right in MISSPELLED.items():
        for letters in range(len(wrong) + 1):
            assert wrong not in words(predictor.suggest(before + wrong[:letters]))
        assert ghost(predictor, before + wrong[:4]) == ghost(predictor, before + wrong) == right
    for word in ("woodjit", "Okonkwo", "mutex"):
        assert ghost(predictor, before + word[:-1]) == word


def test_an_added_word_is_never_taken_for_a_misspelling(open_predictor):
    own_words.add(["wensday"])
    assert ghost(open_predictor(), "on wensd") == "wensday"


def test_a_slip_in_one_of_the_writers_names_is_corrected(open_predictor):
    predictor = open_predictor(typing="tremor")
    assert ghost(predictor, "We met Okonkwo there. I told Okimk") == "Okonkwo"


def test_a_style_that_is_set_puts_its_slips_in_the_list_early(open_predictor):
    assert ghost(open_predictor(typing="shorthand"), "Thank you vr") == "very"
    assert "very" in words(open_predictor(typing="tremor").suggest("Thank you ce"))
    assert "very" not in words(open_predictor(typing="careful").suggest("Thank you ce"))
    with pytest.raises(NgramError, match="no such style"):
        open_predictor(typing="neat")


def test_the_style_is_learned_from_the_document(open_predictor):
    predictor, careful = open_predictor(), "We walked to the station, and the train was late. " * 9
    assert style(predictor, careful + "Anika fixed the mutex and the woodjit ") == "careful"
    assert style(predictor, careful + "cn yu plse opn th wndw ") == "shorthand"
    assert style(predictor, careful + "thjs mornimg we walkked to tbe statoon ") == "tremor"
    assert style(predictor, "cn yu plse opn th wndw. " + careful * 3) == "careful"


def test_the_style_is_learned_from_accepts_by_each_writer_alone(open_predictor):
    predictor = open_predictor()
    other = open_predictor(resources=predictor.resources)
    predictor.note_accepted(predictor.packs[0], [("tmrw", "tomorrow"), ("wndw", "window")])
    assert (style(predictor, "Open the "), style(other, "Open the ")) == ("shorthand", "careful")
    predictor.note_accepted(predictor.packs[0], [("toda", "today"), ("beca", "because")] * 50)
    assert style(predictor, "Open the ") == "careful"


def test_the_word_after_the_cursor_counts_and_is_never_doubled(open_predictor):
    def at(before, after):
        return words(open_predictor().suggest_at(Document(before + after), (0, len(before))))

    assert "know" in at("Let me ", "")
    assert "know" not in at("Let me ", " know")
    assert at("We flew to S", " Francisco")[0] == "San"
    assert at("We flew to So", " Korea")[0] == "South"
