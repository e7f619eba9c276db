"""Hyphens, elisions, accents and letter case, in the languages where they matter."""

from pathlib import Path

import pytest

from ngram_tui.predictor import Kind
from ngram_tui.predictor.personal import learning, own_words
from ngram_tui.storage.files import locations
from ngram_tui.storage.personal.connection import digest
from tests.driver import editing
from tests.helpers import learned, query, run, train_on, words

SAMPLES = Path(__file__).parents[1] / "samples" / "words"
GREEK = "Ο κόσμος είναι μεγάλος.\nΑυτός ο κόσμος και η οδός.\nΤο σπίτι και η οδός του."
GERMAN = "Die Straße ist lang.\nIch sehe die Straße und die Nachricht.\nDas ist die Nachricht."


def sample(name):
    return {"greek": GREEK, "german": GERMAN}.get(name) or (SAMPLES / f"{name}.txt").read_text(
        "utf-8"
    )


@pytest.fixture
def on(tmp_path, open_predictor):
    def train_and_open(name, method="blend", starter=False):
        return open_predictor(train_on(tmp_path / "m.db", sample(name)), method, starter=starter)

    return train_and_open


def accepted(text, suggestion):
    return text[: len(text) - suggestion.replaces] + suggestion.insert


@pytest.mark.parametrize("method", ["blend", "kneser-ney"])
@pytest.mark.parametrize(
    ("name", "text", "result"),
    [
        ("french", "Voici l'hor", "Voici l'horloge"),
        ("french", "Voici L’hor", "Voici L’horloge"),
        ("french", "une ecol", "une école"),
        ("french", "une ecole", "une école"),
        ("french", "Voici l'ecol", "Voici l'école"),
        ("french", "Il est deja", "Il est déjà"),
        ("french", "Eco", "École"),
        ("catalan", "La meva co", "La meva col·lecció"),
        ("catalan", "La meva col·", "La meva col·lecció"),
        ("turkish", "BİL", "BİLGİ"),
        ("turkish", "yaz is", "yaz İstanbul"),
        ("turkish", "Iş", "Işık"),
        ("turkish", "Odada isi", "Odada ışık"),
        ("turkish", "Geldik. ", "Geldik. İyi"),
        ("greek", "ο κόσ", "ο κόσμος"),
        ("greek", "ο κοσ", "ο κόσμος"),
        ("greek", "Ο ΚΟΣ", "Ο ΚΟΣΜΟΣ"),
        ("german", "STRAS", "STRASSE"),
        ("german", "die stras", "die Straße"),
        ("german", "die strasse", "die Straße"),
        ("german", "die nachr", "die Nachricht"),
    ],
)
def test_the_first_suggestion(on, method, name, text, result):
    first = on(name, method).suggest(text)[0]
    assert accepted(text, first) == result
    assert result.endswith(first.word)
    assert (first.kind is Kind.COMPLETION) == (len(result) > len(text))


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("my mother-", "my mother-in-law"),
        ("We met my moth", "We met my mother-in-law"),
        ("my mother-in-", "my mother-in-law"),
        ("about the co", "about the co-ordinator"),
    ],
)
@pytest.mark.parametrize("source", ["model", "document", "learned", "added"])
def test_a_hyphenated_word_is_one_accept(tmp_path, open_predictor, source, text, result):
    model = train_on(tmp_path / "m.db", sample("hyphen") if source == "model" else "So it goes.")
    if source == "learned":
        learning.learn_whole({"letter": sample("hyphen").splitlines()})
    if source == "added":
        own_words.add(["mother-in-law", "co-ordinator"])
    before = sample("hyphen") * (source == "document")
    first = open_predictor(model, starter=False).suggest(before + text)[0]
    assert accepted(text, first) == result


def test_a_compound_keeps_the_capital_after_its_hyphen(trained):
    predictor = trained("Ich komme aus Baden-Württemberg und schreibe eine E-Mail.", "blend")
    assert "Baden-Württemberg" in words(predictor.suggest("aus Bad"))
    assert predictor.suggest("eine E-m")[0].word == "Mail"


def test_the_starter_has_hyphenated_words_and_a_new_compound_is_completed(open_predictor):
    predictor = open_predictor()
    found = predictor.suggest("my mother-")
    assert found[0].insert == "in-law"
    assert sum(each.probability for each in found) <= 1
    assert predictor.suggest("a zorblat-frien")[0].word.startswith("friend")


def test_a_hyphenated_word_is_forgotten_whole(on):
    learning.learn_whole(
        {"letter": [*sample("hyphen").splitlines(), "My mother is a law unto herself."]}
    )
    run("ngram-model", "forget", "Mother-in-law")
    predictor = on("hyphen", starter=True)
    for text in ("my moth", "my mother-", "my mother-in-", "my mother-in-l"):
        assert not [
            each
            for each in predictor.suggest(text)
            if "in-law" in accepted(text, each) and each.word.endswith("law")
        ]
    assert "mother" in words(predictor.suggest("my moth"))
    assert (learned()["mother"], learned()["law"]) == (1, 1)


def test_an_added_hyphenated_word_goes_without_a_trace():
    own_words.add(["Baden-Powell"])
    assert not learned()
    own_words.remove(["baden-powell"])
    assert not query(locations.personal_model(), "SELECT * FROM grams")


@pytest.mark.parametrize(("word", "typed"), [("ışık", "Iş"), ("IŞIK", "ış"), ("İstanbul", "is")])
def test_a_turkish_word_is_forgotten_in_any_case(on, word, typed):
    predictor = on("turkish")
    [offered, *_] = words(predictor.suggest(typed))
    learning.forget(word)
    assert offered not in words(predictor.suggest(f"{offered} ve {typed}"))


def test_a_turkish_word_that_the_first_release_forgot_stays_forgotten(on):
    learning.forget("other")
    query(
        locations.personal_model(), "INSERT INTO forgotten VALUES (?)", digest("İstanbul".lower())
    )
    assert "İstanbul" not in words(on("turkish").suggest("yaz İs"))
    assert learning.allow("İstanbul")


def test_the_writers_own_words_are_found_without_accents(open_predictor):
    assert open_predictor().suggest("I met Łukasz. Then I saw Luka")[0].word == "Łukasz"
    own_words.add(["Þórðarson", "Nguyễn"])
    assert "Nguyễn" in words(open_predictor().suggest("Dear Mr Nguye"))


def test_an_elided_word_is_counted_as_itself_and_offered_with_its_article(tmp_path, open_predictor):
    text = "Je vais à l'école et il est de la ville.\n" * 3 + "Il est dans l'école de la rue."
    predictor = open_predictor(train_on(tmp_path / "m.db", text), starter=False)
    assert predictor.suggest("une éc")[0].word == "école"
    assert predictor.suggest("Je vais à ")[0].word == "l'école"
    after = words(predictor.suggest("Je vais à l'"))
    assert after[0] == "l'école" and "l'ville" not in after


async def test_the_screen_shows_the_accents_before_tab(tmp_path):
    async with editing(
        model=train_on(tmp_path / "m.db", sample("hyphen") + "An éclair, an éclair.")
    ) as user:
        await user.send("an ecl")
        assert user.rows(user.screen.editor)[0] == "an éclair"
        await user.send("<tab>for my mother-<tab>")
        assert user.text == "an éclair for my mother-in-law "


ARPA = """\\data\\
ngram 1=12
ngram 2=3

\\1-grams:
-99 <s> 0
-1 </s>
-3 <unk>
-1 the 0
-1 us 0
-2 US 0
-2 10 0
-3 percent 0
-1.5 people 0
-2 well-known 0
-3 fact 0
-1.5 form 0

\\2-grams:
-0.1 10 percent
-0.1 well-known fact
-0.1 the US

\\end\\
"""


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Th", "The"),
        ("The ", "US"),
        ("about 10 p", "percent"),
        ("a well-known f", "fact"),
        ("a well-", "known"),
        ("a Well-kn", "known"),
    ],
)
def test_an_imported_models_words_are_reached_as_typed(open_predictor, text, word):
    Path("m.arpa").write_text(ARPA)
    run("ngram-train", "m.db", "m.arpa")
    assert open_predictor("m.db").suggest(text)[0].word == word


def test_a_list_of_words_keeps_the_starter():
    assert "not be blended" not in run("ngram-train", "m.db", SAMPLES / "wordlist.txt")
    assert run("ngram-model", "predict", "-m", "m.db", "Thank you very ").startswith("much")
    assert run("ngram-model", "predict", "-m", "m.db", "Quillh").startswith("Quillhaven")


def test_the_summary_says_when_the_starter_is_left_out():
    text = "Habari za asubuhi rafiki yangu. Rafiki yangu anapenda chakula.\n" * 3
    assert "will not be blended in" in run("ngram-train", "m.db", "-", input=text)
