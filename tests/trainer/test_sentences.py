"""Sentences for a starter. A local server stands in for Tatoeba's, with made-up sentences."""

import bz2
import gzip
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from ngram_tui.errors import NgramError
from ngram_tui.predictor.methods.stored import Stored
from ngram_tui.predictor.models import starter
from ngram_tui.progress import silent
from ngram_tui.storage.files import locations
from ngram_tui.text.language import LANGUAGES
from ngram_tui.text.tokens import MASKED
from ngram_tui.trainer.starters import other_languages, sentence_ngrams, sentences, tatoeba
from ngram_tui.trainer.starters.stock_names import without_stock_names
from tests.driver import editing
from tests.helpers import refused, run, words

# Icelandic has a short word list, so its starter is quick to build.
ICELANDIC = LANGUAGES["is"]
SENTENCES = [
    f"{who} {what} {when}."
    for who, what, when in product(
        ["Tom", "Tom líka", "Mary", "Hún"],
        ["drekkur kaffi", "drekkur kaffi með Tom", "les bókina", "segir, að veðrið sé gott"],
        ["núna", "stundum", "oft", "í dag", "á kvöldin"],
    )
]


def export(lines=SENTENCES, code="isl"):
    return "".join(f"{id}\t{code}\t{line}\n" for id, line in enumerate(lines, 1)).encode()


@pytest.fixture
def served(tmp_path, monkeypatch):
    """Where the Icelandic export goes, for a local server to send it."""
    (tmp_path / "site" / "isl").mkdir(parents=True)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("NGRAM_TATOEBA", f"http://127.0.0.1:{server.server_port}")
        yield tmp_path / "site" / "isl" / "isl_sentences.tsv.bz2"
        server.shutdown()


def test_sentences_are_installed_kept_for_a_new_build_and_removed(
    served, open_predictor, monkeypatch
):
    served.write_bytes(bz2.compress(export()))
    assert "No language has" in run("ngram-model", "language")
    assert "80 sentences from Tatoeba" in run("ngram-model", "language", "install", "Icelandic")
    assert run("ngram-model", "language").split()[3:6] == ["is", "Icelandic", "80"]
    assert not list(locations.downloads().iterdir())

    served.unlink()
    built = locations.starter_model("is").stat().st_ino
    monkeypatch.setattr(starter, "STARTER_BUILD", starter.STARTER_BUILD + 1)
    predictor = open_predictor(language="is")
    assert locations.starter_model("is").stat().st_ino != built
    assert predictor.suggest("Hún drekkur ")[0].word == "kaffi"
    assert predictor.suggest("Zorblat ")[0].word in ("drekkur", "les", "segir")  # as after Tom
    for text in "", "Já. ", "Hún drekkur kaffi með ", "T", "M":
        assert {"Tom", "Mary"}.isdisjoint(words(predictor.suggest(text, 9)))

    assert "Removed" in run("ngram-model", "language", "remove", "is")
    assert not (locations.starter_sentences("is").exists() or sentences.installed_sentences("is"))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (None, "cannot download .*404"),
        (bz2.compress(export())[:-20], "cannot be read"),
        (b"<html>Log in</html>", "cannot be read"),
        (bz2.compress(export(code="deu")), "marked deu, but none in Icelandic"),
        (bz2.compress("\n".join(SENTENCES).encode()), "is no export"),
    ],
)
def test_a_bad_download_changes_nothing_and_is_not_kept(served, home, body, message):
    if body:
        served.write_bytes(body)
    before = {path for path in home.rglob("*") if path.is_file()}
    with pytest.raises(NgramError, match=message):
        sentences.install_sentences("is")
    assert {path for path in home.rglob("*") if path.is_file()} == before


def test_a_copy_may_be_unpacked_and_hold_other_languages():
    lines = export(['"Nei," sagði hún.', "Já.", "Já."]) + export(["Nein."], "deu")
    Path("sentences.csv").write_bytes(b"\xef\xbb\xbf" + lines.replace(b"\n", b"\r\n"))
    found = tatoeba.read_sentences(Path("sentences.csv"), ICELANDIC, silent)
    assert found == ['"Nei," sagði hún.', "Já."]


def test_every_language_but_english_has_an_address(monkeypatch):
    monkeypatch.delenv("NGRAM_TATOEBA", raising=False)
    assert set(LANGUAGES) - set(tatoeba.CODES) == {"en"}
    assert tatoeba.address(LANGUAGES["zh"]).endswith("/per_language/cmn/cmn_sentences.tsv.bz2")


def test_the_command_needs_one_language_that_can_take_sentences(served):
    assert "Name one language" in refused("ngram-model", "language", "install")
    assert "English needs no sentences" in refused("ngram-model", "language", "install", "en")


def test_the_joined_model_sums_to_one_and_keeps_to_its_size(open_predictor, monkeypatch):
    monkeypatch.setattr(other_languages, "MOST_WORDS", 3000)
    monkeypatch.setattr(sentence_ngrams, "MOST_NGRAMS", 60)
    Path("kept.gz").write_bytes(gzip.compress("\n".join(SENTENCES).encode()))
    other_languages.build_other_starter(Path("is.db"), "is", Path("kept.gz"), silent)
    model = open_predictor("is.db").model
    assert 0 < model.info.rows[model.info.patterns[2]] < 60
    method, ids = Stored(model), np.arange(model.info.vocabulary)

    def total(*history):
        before = np.array([[model.file.id_of(word)] * len(ids) for word in reversed(history)])
        return method.scores(before, ids).sum()

    # So short a word list covers only most of a text, and an unseen history gets no more than that.
    assert 0.6 < total("við", "erum") < total("hún", "drekkur") < 1.001


@pytest.mark.parametrize(
    ("code", "sentence", "masked"),
    [
        ("ru", "Я рад тому, что Тому хорошо.", "Я рад тому, что _ хорошо."),
        ("fi", "Se on Tomin.", "Se on _."),
        ("ja", "トムはメアリーが好きだ。", "_は_が好きだ。"),
        ("ko", "톰은 학생이다.", "_ 학생이다."),
    ],
)
def test_stock_names_are_masked_in_any_form_and_script(code, sentence, masked):
    frequencies = {"я": 0.01, "тому": 2e-4, "se": 0.01}
    found = without_stock_names(pl.Series([sentence] * 5), frequencies, LANGUAGES[code])
    assert found[0] == masked.replace("_", MASKED)


async def test_the_palette_installs_sentences_and_the_open_document_gains_at_once(served):
    served.write_bytes(bz2.compress(export()))
    async with editing() as user:
        user.session.use(user.session.predictor.with_options(language="is"))
        for keys, ghost in ("<enter>", "kaffi"), ("<down><enter>", ""):
            await user.screen.run_command("sentences")
            await user.type("", keys)
            await user.app.workers.wait_for_complete()
            await user.send("<ctrl+a>Hún drekkur ")
            assert user.offer.ghost == ghost
