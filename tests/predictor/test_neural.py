"""The transformer, on tiny models that the tests make."""

import json
import os
import queue
import signal
import sys
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from ngram_tui.editing.offers import late_offers
from ngram_tui.predictor import Document
from ngram_tui.predictor.blend.layout import FIRST_RANKING
from ngram_tui.predictor.blend.network import softmax
from ngram_tui.predictor.blend.sources.transformer import TransformerSource
from ngram_tui.predictor.neural import installation, runtime
from ngram_tui.predictor.neural.primer import primer_of
from ngram_tui.predictor.neural.runs import LONG, PRIMER_ROOM, SHORT, Lane
from ngram_tui.predictor.neural.transformer import Passage, Transformer
from ngram_tui.predictor.neural.window import FAR, text_before_word
from ngram_tui.predictor.personal.learning import learn_changes
from ngram_tui.progress import silent
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.settings import Settings
from ngram_tui.trainer.transformer.install import install
from tests.driver import editing, headless, until
from tests.helpers import run, train_on, words
from tests.language_client import language_client
from tests.tiny_transformer import log_probabilities, write_model

TEXT = "Then we heard the "


def test_the_conversion_agrees_with_plain_arithmetic_on_any_branch():
    weights, random = write_model(Path("random"), is_scripted=False), np.random.default_rng(1)
    install("random", silent)
    tokens = tuple(random.integers(0, 256, 200).tolist())
    with closing(Transformer()) as transformer:
        for size in (200, 7, 8, 150):  # going back and on again, in one buffer
            branches = [(), (5,), (5, 6), (7,), (9, 8, 7)]
            found = transformer.read(Passage(LONG, tokens[:size], ""), branches)
            for branch, each in zip(branches, found, strict=True):
                expected = log_probabilities(weights, tokens[:size] + branch)
                assert (
                    np.abs(np.log(each.probabilities) - expected).mean() < 0.1 < expected.std() / 10
                )


def test_a_primer_counts_as_the_text_that_it_was_taken_from():
    weights, before, text = write_model(Path("random"), is_scripted=False), (3, 90, 14), (7, 200)
    install("random", silent)
    log_probabilities(weights, before, (primer := []).append)
    primed_runtime = runtime.Runtime(locations.transformer(), np.array(primer))
    for lane in (LONG, SHORT):
        found = np.log(primed_runtime.run(Lane(lane).plan(text, [(), (5,)])))
        for row, tokens in zip(found, (text, (*text, 5)), strict=True):
            primed, alone = (log_probabilities(weights, each + tokens) for each in (before, ()))
            assert np.abs(row - primed).mean() < 0.1 < np.abs(row - alone).mean() / 3


def test_the_transformers_process_gives_the_primer_to_its_runtime(monkeypatch, capsysbinary):
    weights, before, text = write_model(Path("random"), is_scripted=False), (3, 90, 14), (7, 200)
    install("random", silent)
    log_probabilities(weights, before, (primer := []).append)
    monkeypatch.setattr(runtime, "primer_of", lambda manifest: np.array(primer))
    monkeypatch.setattr(sys, "stdin", [json.dumps(Lane(LONG).plan(text, [()]))])
    runtime.main(locations.transformer(), is_background=False)
    answer = capsysbinary.readouterr().out.removeprefix(b'{"ready": true}\n\n')
    found = np.log(np.frombuffer(answer, np.float32))
    assert np.abs(found - log_probabilities(weights, before + text)).mean() < 0.1


def test_the_second_network_is_given_the_first_ranking(installed, open_predictor):
    predictor, document = open_predictor(), Document(TEXT)
    blend, query = predictor.method, predictor.query(document, document.end)
    _, features, facts, consulted = blend.gather(blend.propose(query, bool), query)
    second, ranked = blend.ranker.own_network("transformer"), features.copy()
    ranked[:, FIRST_RANKING] = np.log(softmax(blend.ranker.network.scores(features, facts)) + 1e-9)
    shares = blend.ranker.shares(features, facts, consulted)
    assert shares == pytest.approx(softmax(second.scores(ranked, facts)), rel=1e-3)
    assert shares != pytest.approx(softmax(second.scores(features, facts)), rel=0.1)


def test_only_the_model_that_a_primer_was_fitted_for_gets_it(installed):
    manifest = installation.checked_manifest(installed)
    assert primer_of(manifest._replace(name=installation.PUBLISHED[0])) is None
    published = manifest._replace(checksums={installation.EMBEDDINGS: 186128984})
    assert primer_of(published).shape == (30, 2, 3, PRIMER_ROOM, 64)


def test_it_proposes_whole_words_and_no_fragment_or_harm(installed, open_predictor):
    predictor = open_predictor()
    offered = words(predictor.suggest(TEXT, 50))
    assert set(offered[:2]) == {"quillhorn", "zephyr"}
    for typed in ("", "b", "blo", "blorf", "r", "z"):
        offered += words(predictor.suggest(TEXT + typed, 50))
    assert not [word for word in offered if word.startswith("blorf") or word in ("zeph", "raped")]
    assert "quillhorn" not in words(open_predictor(neural=False).suggest(TEXT, 50))


def test_a_word_is_scored_by_all_its_tokens_and_its_end(installed, open_predictor):
    predictor, document = open_predictor(), Document(TEXT + "q")
    blend, query = predictor.method, predictor.query(document, document.end)
    blend.propose(query, bool)
    found = blend.gather(["quillhorn", "quill"], query)
    whole, begun, _ = found.features[:, blend.layout.features.index("transformer: log probability")]
    assert (np.exp(whole), begun < -10) == (pytest.approx(0.5, abs=0.03), True)


def test_answers_depend_on_the_text_alone_and_are_explained(installed, open_predictor):
    used, fresh = open_predictor(), open_predictor()
    for text in ("A zephyr and a q", TEXT, TEXT + "z"):
        used.suggest(text)
    [first, *_] = found = used.suggest(TEXT + "q")
    assert words(found) == words(fresh.suggest(TEXT + "q"))
    last = first.explanation.influences[-1]
    assert (last.source, last.share) == ("transformer", pytest.approx(first.probability))
    assert last.factor > 2
    assert used.phrase(first, TEXT + "q").word == "quillhorn winds"


def test_the_writers_own_names_keep_their_place_and_spelling(installed, open_predictor):
    learn_changes("a", ["We heard the McZorbin band.", "Then we heard the McZorbin choir."])
    assert words(open_predictor().suggest(TEXT + "McZ", 1)) == ["McZorbin"]


@pytest.mark.parametrize("written_in", ["the document", "learned text", "the corpus"])
@pytest.mark.parametrize("typed", ["", "woodj"])
def test_it_adds_no_capital_to_a_word_of_the_writers_own(
    installed, open_predictor, tmp_path, monkeypatch, written_in, typed
):
    monkeypatch.setattr(TransformerSource, "spelling", lambda _, text, query: text.capitalize())
    lines, model, before = ["I saw a woodjit today.", "Then I saw a woodjit again."], None, ""
    if written_in == "the document":
        before = " ".join(lines)
    elif written_in == "learned text":
        learn_changes("a", lines)
    else:
        model = train_on(tmp_path / "m.db", "\n".join([*lines, "It is the end of the day."]))
    offered = words(open_predictor(model).suggest(f"{before} I saw a {typed}", 50))
    assert "woodjit" in offered and "Woodjit" not in offered


def test_it_stays_out_of_other_languages(installed, tmp_path, open_predictor):
    german = train_on(tmp_path / "m.db", "Ich habe die Kinder und den Hund, das ist nicht schlimm.")
    assert open_predictor(german).method.label == "blend"


def test_the_window_moves_in_steps_and_holds_any_text(installed, open_predictor):
    predictor, text = open_predictor(), "One two three. " * 400
    documents = (Document(text[:end]) for end in range(2900, 3400, 15))
    windows = [text_before_word(predictor.query(each, each.end), FAR)[0] for each in documents]
    assert sum(not later.startswith(earlier) for earlier, later in pairwise(windows)) == 1
    assert min(map(len, windows)) > 0.98 * FAR.least
    for odd in ("中文🙂" * 2000, "x" * 5000, "\ud83d\0", "\n" * 4000):
        assert words(predictor.suggest(f"{odd} {TEXT}q", 1)) == ["quillhorn"]
    for word in (
        "élan",
        "中文",
        "a\u0301b",
    ):  # their first token is only the space, or half a letter
        assert "\ufffd" not in str(words(predictor.suggest(f"{word} {word}s {TEXT}{word}", 50)))


def test_the_commands(scripted, home):
    assert "No transformer" in run("ngram-model", "neural")
    run("ngram-model", "neural", "install", scripted / "tiny")
    assert run("ngram-model", "neural").startswith("tiny is installed")
    assert "transformer" in run("ngram-model", "predict", TEXT + "q", "--explain")
    request = json.dumps({"text": TEXT + "q", "k": 1})
    assert "quillhorn" in run("ngram-model", "serve", input=request)
    assert "quillhorn" not in run("ngram-model", "serve", "--no-neural", input=request)
    Path("t.txt").write_text(TEXT + "quillhorn")
    rows = json.loads(run("ngram-model", "bench", "t.txt", "--method", "blend", "--json"))[
        "results"
    ]
    assert [row["method"] for row in rows] == ["blend+neural", "blend"]
    run("ngram-model", "neural", "remove")
    assert {path.name for path in home.iterdir()} == {"starter.db", "demo.db"}


async def test_the_editor_installs_the_transformer_and_uses_it(scripted, monkeypatch):
    monkeypatch.setattr(installation, "PUBLISHED", [str(scripted / "tiny")])

    async with editing() as user:
        await user.send(TEXT)
        user.screen.actions["transformer"]()
        await user.pilot.pause()
        await user.send("<enter>")
        await until(lambda: "blend+neural" in user.picture())
        await user.send("q")
        await until(lambda: user.session.refresh() or user.offer.ghost == "uillhorn")
        assert "transformer " in user.picture()
        user.screen.actions["transformer"]()
        assert user.offer.ghost != "uillhorn"
    assert not Settings.load().neural


@pytest.mark.parametrize("fault", ["weights.bin", "manifest.json", "pieces.npz", "killed"])
def test_after_a_fault_the_ngrams_carry_on_with_one_line(installed, open_predictor, caplog, fault):
    if fault != "killed":
        data = (installed / fault).read_bytes()
        (installed / fault).write_bytes(data[:-1] + bytes([data[-1] ^ 1]))
    predictor = open_predictor()
    if fault == "killed":
        predictor.resources.transformer()._process._child.kill()
    for text in ("very mu", "Thank you very mu"):
        assert words(predictor.suggest(text, 1)) == ["much"]
    [message] = caplog.messages
    assert ("damaged" in message) == (fault != "killed")


class Late:
    """A session whose late evidence is delivered only when the test says so."""

    def __init__(self, session):
        self.session, self._arrivals = session, queue.Queue()
        session.on_late_evidence = lambda: self._arrivals.put(None)
        self.transformer = session.predictor.resources.transformer()
        while not self.transformer.pieces:
            time.sleep(0.01)

    def deliver(self):
        while self.transformer.is_busy or not self._arrivals.empty():
            try:
                self._arrivals.get(timeout=0.02)
            except queue.Empty:
                continue
            self.session.take_late_evidence()


@pytest.mark.parametrize("is_in_time", [True, False])
def test_late_evidence_replaces_the_offer_only_at_once(installed, monkeypatch, is_in_time):
    monkeypatch.setattr(late_offers, "LATE_EVIDENCE_SECONDS", 60 if is_in_time else -1)
    with headless() as session:
        late = Late(session)
        session.paste("Earlier text. " * 500 + TEXT + "q")
        shown = session.offer.ghost
        assert shown not in ("", "uillhorn")
        late.deliver()
        assert session.offer.ghost == ("uillhorn" if is_in_time else shown)
        session.refresh()
        late.deliver()
        session.type("u")
        assert session.offer.ghost == "illhorn"
        late.deliver()
        session.accept(session.offer.in_slot(0))
        assert session.offer.ghost == "winds"  # it was read ahead


def test_no_key_waits_for_a_transformer_that_hangs(installed):
    with headless() as session:
        os.kill(Late(session).transformer._process._child.pid, signal.SIGSTOP)
        for character in "Thank you very mu":
            session.type(character)
        assert session.offer.ghost == "ch"


def test_the_language_server_uses_it_once_it_is_there(installed):
    with language_client("file:///a.txt") as client:
        client.open(TEXT)
        client.change(0, len(TEXT), len(TEXT), "q")
        deadline = time.monotonic() + 60
        while client.items("inlineCompletion", 0, len(TEXT) + 1)[0]["insertText"] != "quillhorn":
            assert time.monotonic() < deadline
        assert client.shut_down() == (0, b"")
