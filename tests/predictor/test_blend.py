import pytest

from ngram_tui.predictor import Document
from ngram_tui.study.typist import places, type_word
from tests.helpers import random_text, train_on, words

LETTER = """Thank you very much for the letter. I am looking forward to seeing you next week, and I
hope that the weather will be better than it was last time. Let me know if there is anything that
you would like me to bring. We could go for a walk in the morning and have lunch at home."""
GERMAN = """Ich habe heute keine Zeit, weil ich in die Stadt fahren muss.
Das ist nicht so schlimm, wir können uns auch morgen treffen.
Die Kinder spielen im Garten und der Hund schläft unter dem Tisch."""


def keys_saved(predictor, text):
    return sum(type_word(predictor, place).saved1 for place in places([text]))


def test_names_in_the_document_complete_with_their_case(open_predictor):
    earlier = "We met Dr. Adeyemi and McZorbin at the fair.\n" + "It rained all day.\n" * 300
    assert words(open_predictor().suggest(earlier + "Then McZ", 1)) == ["McZorbin"]
    assert "Adeyemi" in words(open_predictor().suggest(earlier + "I asked Ade"))


def test_an_answer_depends_on_the_text_alone(open_predictor, demo):
    used = open_predictor(demo)
    for end in range(0, len(LETTER), 7):
        used.suggest(LETTER[::-1][:end])
        assert used.suggest(LETTER[:end]) == open_predictor(demo).suggest(LETTER[:end])


def test_a_few_pages_add_to_the_starter(tmp_path, open_predictor):
    path = train_on(tmp_path / "m.db", "The woodjit is in the shed. We oil the woodjit daily.")
    predictor = open_predictor(path)
    assert words(predictor.suggest("We oil the woo", 1)) == ["woodjit"]
    assert keys_saved(predictor, LETTER) >= 0.9 * keys_saved(open_predictor(), LETTER)


@pytest.mark.parametrize(("size", "share"), [(100, 0.02), (25_000, 0.2), (100_000, 0.5)])
def test_a_corpus_counts_for_more_the_larger_it_is(tmp_path, open_predictor, size, share):
    """The share is size / (size + 100,000), but at least 0.02."""
    path = train_on(tmp_path / "m.db", "we oil the woodjit\n" * (size // 4), order=2)
    predictor, document = open_predictor(path, "blend"), Document("we oil the ")
    [alone] = predictor.with_method("kneser-ney").suggest("we oil the ", 1)
    found = predictor.method.gather(["woodjit"], predictor.query(document, document.end))
    # The starter lacks the word, so all of its joint probability comes from the corpus.
    assert found.candidates.priors[-1][0] == pytest.approx(share * alone.probability, rel=1e-3)


def test_a_phrase_ends_before_a_word_that_is_in_doubt(tmp_path, open_predictor):
    lines = [f"subject to credit {last}\n" for last in ("approval", "checks", "limits")]
    predictor = open_predictor(train_on(tmp_path / "m.db", "".join(lines) * 5))
    assert predictor.phrase(predictor.suggest("sub")[0], "sub").word == "subject to credit"


def test_a_german_corpus_gets_no_english(tmp_path, open_predictor):
    predictor = open_predictor(train_on(tmp_path / "m.db", GERMAN))
    assert not {"the", "that", "this"} & set(words(predictor.suggest("und th", 10)))
    assert predictor.suggest("Die Regieru")[0].word == "Regierung"


def test_the_sources_multiply_up_to_the_probability_shown(tmp_path, open_predictor):
    path = train_on(tmp_path / "m.db", random_text(0, lines=20_000), order=3)
    suggestion = open_predictor(path).suggest(random_text(0, 1) + " ")[0]
    first, *others = suggestion.explanation.influences
    assert [each.source for each in others[:3]] == ["skip patterns", "word classes", "topic"]
    share = first.share
    for influence in others:
        share *= influence.factor
    assert share == pytest.approx(suggestion.probability, rel=1e-3)
    assert [step.name for step in suggestion.explanation.steps] == ["3-gram", "2-gram", "1-gram"]


def test_a_phrase_runs_on_only_when_it_is_sure(open_predictor):
    predictor = open_predictor()
    sure = "With kind regards from all of us.\n" * 12 + "With kind reg"
    assert predictor.phrase(predictor.suggest(sure)[0], sure).insert.startswith("ards from all")
    assert predictor.phrase(predictor.suggest("The ")[0], "The ") is None


@pytest.mark.parametrize(
    ("text", "word"), [("I did not recie", "receive"), ("I dont", "don't"), ("Becuase", "Because")]
)
def test_corrections(open_predictor, text, word):
    found = {each.word: each for each in open_predictor().suggest(text)}
    assert (found[word].insert, found[word].replaces) == (word, len(text.split()[-1]))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("she had to abil", "ability"),
        ("chances to breakt", "breakthrough"),
        ("the project'", "project's"),
        ("I saw teh", "the"),
        ("the goverm", "government"),
        ("Im", "I'm"),
    ],
)
def test_a_real_word_keeps_its_ghost_unless_a_slip_is_plain(open_predictor, text, word):
    assert words(open_predictor().suggest(text, 1)) == [word]


def test_a_whole_word_is_not_corrected_to_a_distant_one(open_predictor):
    assert open_predictor().suggest("the cold moor")[0].word.lower().startswith("moor")


def test_the_starter_offers_no_letter_as_speech_names_it(open_predictor):
    assert all(word.isalpha() for word in words(open_predictor().suggest("Take vitamin ", 9)))


def test_a_missing_accent_is_offered(tmp_path, open_predictor):
    predictor = open_predictor(train_on(tmp_path / "m.db", "We met at the café for a coffee."))
    assert "café" in words(predictor.suggest("at the cafe"))


@pytest.mark.parametrize("text", ["I stayed because", "in the house", "I would li"])
def test_a_good_word_gets_no_correction(open_predictor, text):
    assert not any(each.replaces for each in open_predictor().suggest(text))
