"""What `correct` mends, and what it leaves alone."""

import json
import subprocess
import unicodedata

import pytest

from ngram_tui.predictor.spelling.changes import applied
from ngram_tui.study import correction
from ngram_tui.study.correction import corrections
from tests.helpers import BIN, run

CORPUS = "There is none left.\nTheir house is red. We sat in the café near the house.\n" * 30


def corrected(predictor, text):
    return applied(text, corrections(predictor, text))


def test_the_command_uses_the_context():
    text = "It was a peace of cake. We want peace."
    found = json.loads(run("ngram-model", "correct", "--json", text))
    assert found["text"] == "It was a piece of cake. We want peace."
    assert [(each["start"], each["written"]) for each in found["corrections"]] == [(9, "peace")]


def test_the_starter_mends_confusions_and_slips(open_predictor):
    mended = {
        "their is none left": "there is none left",
        "They lost there way.": "They lost their way.",
        "I don't no what to do.": "I don't know what to do.",
        "It is better then that.": "It is better than that.",
        "A cup off tea": "A cup of tea",
        "I will defintley come.\r\nTeh end.": "I will definitely come.\r\nThe end.",
    }
    assert corrected(open_predictor(), "\n".join(mended)) == "\n".join(mended.values())


def test_a_poor_speller_has_more_real_words_doubted(open_predictor):
    assert corrected(open_predictor(typing="spelling"), "Your the best.") == "You're the best."


def test_rough_sentences_get_their_words_capitals_and_apostrophes(open_predictor):
    mended = {
        "cn yu plese opn the windw?": "Can you please open the window?",
        "i dnt knw wht tme th trn lvs lndn.": "I don't know what time the train leaves London.",
        "thjs mornimg we walkked to tbe statoon.": "This morning we walked to the station.",
        "i was out side becos it was wensday.": "I was outside because it was Wednesday.",
        "Thank you verymuch, it’s all I dont have.": "Thank you very much, it’s all I don’t have.",
    }
    predictor = open_predictor()
    assert {text: corrected(predictor, text) for text in mended} == mended


@pytest.mark.parametrize("typing", ["careful", "spelling", "tremor", "shorthand"])
def test_no_style_touches_names_numbers_code_or_quoted_mail(open_predictor, typing):
    text = """Anika told Mr Thorley about the NYC office, and 4 more. “Why?” she asked.
        Okonkwo saw Dr. Anika, i.e. the doctor.
        My neighbour realised that the colour of the theatre was grey.

        > teh othr persn wrote this
        Run `git comit` with --no-verfy on my_brnch, or call getNme()."""
    assert corrected(open_predictor(typing=typing), text) == text


def test_a_row_of_tildes_hides_nothing_below_it(open_predictor):
    text = "~~~~~~~~\nWe recieve it.\n"
    assert corrected(open_predictor(), text) == text.replace("recieve", "receive")


def test_right_text_is_left_alone(open_predictor):
    text = """Their house is over there, and they're in it. It's too far to walk for two hours.
        We met Mr Thorley and Anika near the sea. See www.teh.com/teh, teh@teh.org, @teh or #teh."""
    assert corrected(open_predictor(), text) == text


@pytest.mark.parametrize("options", [{}, {"punctuation": False}, {"order": 2}])
def test_a_trained_model(trained, options):
    predictor = trained(CORPUS, **options).with_options(typing="spelling")
    assert corrected(predictor, "Their is none left. There house is red. We sat in the cafe") == (
        "There is none left. Their house is red. We sat in the café"
    )


def test_a_small_model_does_not_doubt_every_word_that_it_lacks(trained):
    text = "A mouse sat near a rod. These cats left."
    assert (
        corrected(trained(CORPUS).with_options(starter=True), f"{text} A hpuse.")
        == f"{text} A house."
    )


def test_another_language_has_no_english_homophones(trained):
    predictor = trained("Das Haus ist groß, und die See ist für uns da.\n" * 30, language="de")
    assert corrected(predictor, "Das Hasu ist fur uns, die C") == "Das Haus ist für uns, die C"


def test_decomposed_accents_are_the_same_letters(trained):
    predictor = trained(CORPUS)
    right, wrong = (unicodedata.normalize("NFD", f"in the {word}") for word in ("café", "cafét"))
    assert corrected(predictor, right) == right
    assert corrected(predictor, wrong + " near") == "in the café near"


@pytest.mark.parametrize("corpus", ["1 2 3 a", CORPUS])
@pytest.mark.parametrize("text", ["", "\n\n", "12 …", "中文", "z" * 300])
def test_text_with_nothing_to_mend(trained, corpus, text):
    assert corrected(trained(corpus, order=1), text) == text


def test_a_long_text_is_checked_in_parts(trained, monkeypatch):
    monkeypatch.setattr(correction, "_SENTENCES_AT_ONCE", 4)
    text = "Their is none left.\n" * 9 + "We sat in teh café near teh house. " * 9
    assert corrected(trained(CORPUS), text) == text.replace("Their", "There").replace("teh", "the")


@pytest.mark.parametrize(
    "text",
    [
        "Her résumé and her fiancé were at the café in São Paulo.",
        "See docs/index.md and src/main.rs and [this](docs/writing.md).",
        "We call `recieve` here.\n```\nimport teh\n```\nThat is all.",
    ],
)
def test_accents_paths_and_code_are_left_alone(open_predictor, text):
    assert corrected(open_predictor(), text) == text


def test_piped_text_keeps_its_places_in_any_encoding_and_line_ends():
    text = "A café.\r\nWe recieve it.\r\n"
    done = subprocess.run(
        [BIN / "ngram-model", "correct", "--json", "--encoding", "cp1252"],
        input=text.encode("cp1252"),
        capture_output=True,
    )
    found = json.loads(done.stdout)
    assert found["text"] == text.replace("recieve", "receive")
    assert found["corrections"][0]["start"] == text.index("recieve")
