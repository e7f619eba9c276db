"""Starters for other languages, alone and in pairs."""

from pathlib import Path

import pytest

from ngram_tui.errors import ModelError
from ngram_tui.predictor import Document
from ngram_tui.predictor.models import starter
from ngram_tui.predictor.personal import learning
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import load
from tests.driver import editing, headless
from tests.editing.composing.test_typed_text import send
from tests.helpers import random_text, refused, run, train_on, words
from tests.terminal import terminal


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("de", "die nachr", "Nachricht"),
        ("de", "die Stra", "Straße"),
        ("de", "die strasse", "Straße"),
        ("de", "DIE STRAS", "STRASSE"),
        ("de", "eine gro", "große"),
        ("de", "ich mu", "muss"),
        ("de", "ich wil", "will"),
        ("de", "er sagt, das", "dass"),
        ("de", "keine zei", "Zeit"),
        ("de", "ich bin zuru", "zurück"),
        ("de", "zu", "zum"),
        ("fr", "Je crois qu'", "qu'il"),
        ("fr", "C'", "C'est"),
        ("fr", "de l'ecol", "l'école"),
        ("de", "viele Gruess", "Grüße"),
        ("de", "eine E-m", "Mail"),
        ("fr", "l'homm", "l'homme"),
        ("fr", "il est peut", "peut-être"),
        ("fr", "il est peut-e", "être"),
        ("fr", "ma grand-m", "mère"),
        ("fr", "aujo", "aujourd'hui"),
    ],
)
def test_words_are_spelled_right(open_predictor, language, text, word):
    assert word in words(open_predictor(language=language).suggest(text, 3))


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("l'enfan", "l'enfants"),
        ("l'hor", "l'hors"),
        ("j'esp", "j'esprit"),
        ("qu'", "qu'et"),
        ("de l'éc", "l' école"),
    ],
)
def test_an_elision_is_not_followed_by_what_cannot(open_predictor, text, wrong):
    assert wrong not in words(open_predictor(language="fr").suggest(text, 2))


@pytest.mark.parametrize(
    ("language", "text", "ghost"),
    [
        ("de", "Sehr geehrte ", "Damen"),
        ("de", "Mit freundlichen ", "Grüßen"),
        ("fr", "Je vous prie d'", "agréer"),
        ("de", "Wir kaufen ", ""),
        ("de", "Wir kaufen Brot. Ihr kauft nichts. Sie kaufen d", "ie"),
        ("de", "Wir kaufen die Äpfel. Sie kaufen ", "die"),
    ],
)
def test_a_ghost_needs_more_than_a_words_frequency(language, text, ghost):
    with headless() as session:
        session.use(session.predictor.with_options(language=language))
        send(session, text)
        assert session.offer.ghost == ghost and session.offer.slots


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Die Wohnzimmerlam", "Wohnzimmerlampe"),
        ("die wohnzimmerlam", "Wohnzimmerlampe"),
        ("Der Gartenhauskellerschlüs", "Gartenhauskellerschlüssel"),
        ("viele Gruesse", "Grüße"),
        ("die Fuesse", "Füße"),
        ("Die Regierunf", "Regierung"),
        ("ich habedas", "habe das"),
        ("Mit freundlichen grus", "Grüßen"),
    ],
)
def test_compounds_and_nouns_in_german(open_predictor, text, first):
    assert open_predictor(language="de").suggest(text)[0].word == first


def test_no_compound_ends_in_a_forgotten_word(open_predictor):
    learning.forget("Lampe")
    assert "Wohnzimmerlampe" not in words(open_predictor(language="de").suggest("Wohnzimmerlam"))


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("wir brauchen ggf. noch", "Wir brauchen ggf. noch"),
        ("Sehr geehrte Frau Müller,\n\nleider", "Sehr geehrte Frau Müller,\n\nleider"),
    ],
)
def test_fewest_keys_adds_no_wrong_capital_in_german(keys, text):
    Settings.store(fewest_keys=True)
    with headless() as session:
        session.use(session.predictor.with_options(language="de"))
        assert send(session, keys) == text


def test_a_turkish_corpus_keeps_a_names_capital(tmp_path, open_predictor):
    text = (Path(__file__).parents[1] / "samples" / "words" / "turkish.txt").read_text("utf-8")
    predictor = open_predictor(train_on(tmp_path / "m.db", text))
    assert predictor.suggest("yaz is")[0].word == "İstanbul" and len(predictor.method.models) == 2


def test_misspellings_are_no_words(open_predictor):
    find = open_predictor(language="de").model.file.find
    assert not list(filter(find, ["strasse", "grosse", "daß", "muß", "fuer", "fur", "spass"]))
    assert all(map(find, ["masse", "maße", "schon", "schön", "wurde", "würde"]))


def test_the_writers_model_and_document_blend_with_it(tmp_path, open_predictor):
    text = "Ich öle den Wudschit und die Tür.\nDer Wudschit ist nicht in der Küche."
    assert "German starter will be" in run("ngram-train", "m.db", "-", input=text)
    predictor = open_predictor("m.db")
    assert predictor.suggest("Wo ist der Wuds")[0].word == "Wudschit"
    assert predictor.suggest("Die Regieru")[0].word == "Regierung"
    assert predictor.suggest("Herr Zorblat kam. Dann ging Herr Zo")[0].word == "Zorblat"


def test_the_last_few_words_decide_between_two(open_predictor):
    predictor = open_predictor(language="en,de")
    english, german = "I think that we should go. ", "Ich glaube, dass wir gehen sollten. "
    for text, code, word in [
        (f"{german}Thank you very mu", "en", "much"),
        (f"{english}Das ist mir sehr wich", "de", "wichtig"),
        ("Vielle", "de", "Vielleicht"),
        ("Unfortun", "en", "Unfortunately"),
    ]:
        document = Document(text)
        language = predictor.query(document, document.end).language
        assert (predictor.suggest(text)[0].word, language.code) == (word, code)


def test_a_setting_changed_in_german_leaves_english_its_trigrams(open_predictor):
    predictor = open_predictor(language="en,de")
    predictor.suggest("Das ist mir sehr wich")
    assert predictor.with_options(neural=False).suggest("Thank you very ")[0].word == "much"


def test_a_large_model_serves_only_its_own_language(tmp_path, open_predictor):
    model = train_on(tmp_path / "m.db", random_text(1, 4000) + "\nwe oil the woodjit" * 50)
    predictor = open_predictor(model, language="en,de")
    assert predictor.suggest("Then we oil the woodj")[0].word == "woodjit"
    assert predictor.suggest("Das ist mir sehr wich")[0].word == "wichtig"
    assert [pack.model.info.starter for pack in predictor.packs] == [False, True]


def test_commands_take_a_language_and_refuse_others():
    assert run("ngram-model", "predict", "sehr wich", "--language", "German").startswith("wichtig")
    answer = run("ngram-model", "serve", "--language", "de-AT", input='{"text": "sehr wich"}')
    assert '"wichtig"' in answer
    assert "xx: no such language" in refused("ngram-model", "predict", "a", "--language", "en,xx")
    assert "one language" in refused("ngram-train", "m.db", "--demo", "--language", "en,de")


def test_without_the_extra_only_a_built_starter_opens(open_predictor, monkeypatch):
    starter.ensure_starter(code="de")
    monkeypatch.setattr(starter, "find_spec", lambda _: None)
    assert open_predictor(language="de").suggest("sehr wich")
    with pytest.raises(ModelError, match=r"Finnish needs the `languages` extra"):
        open_predictor(language="fi")


async def test_the_palette_sets_a_documents_language_and_it_is_remembered():
    for name in ("brief.txt", "letter.txt"):
        Path(name).write_text("")
    async with editing("brief.txt") as user:
        assert "English" in user.rows(user.screen._header)[0]
        await user.screen.run_command("language")
        await user.type("", "germ<enter>")
        await user.app.workers.wait_for_complete()
        await user.send("sehr wich<tab>")
        assert user.text == "sehr wichtig " and "German" in user.rows(user.screen._header)[0]
        await user.send("<ctrl+s>")
    with headless() as session:
        for name, code in ("brief.txt", "de"), ("letter.txt", "en"), ("brief.txt", "de"):
            session.open(*load(Path(name)))
            assert session.predictor.language.code == code


def test_private_mode_remembers_no_language():
    Path("brief.txt").write_text("")
    with headless("brief.txt", private=True) as session:
        session.use(session.predictor.with_options(language="de"))
        assert session.predictor.language.code == "de"
    assert not Settings.load().languages


def test_the_editor_remembers_the_language_that_it_was_started_with():
    Path("brief.txt").write_text("")
    starter.ensure_starter(code="de")  # or the editor's own process would build it again
    for options in (["--language", "de"], []):
        with terminal("brief.txt", *options) as editor:
            editor.press_for("", "German")
