"""One policy for every text field, with any kind of suggestion."""

import asyncio
from contextlib import closing

import pytest
from lsprotocol import types

from ngram_tui.cli.language_server.server import Server
from ngram_tui.editing.keys import press
from ngram_tui.editing.offers import late_offers
from ngram_tui.editing.session import Session
from ngram_tui.predictor import Explanation, Kind, Predictor, Resources, Suggestion, contributors
from ngram_tui.predictor.neural import process
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import TextFile
from tests.driver import headless, until
from tests.helpers import words
from tests.language_client import client_in_process

TEXT = "Then we heard the "


async def test_two_sessions_and_a_language_server_share_the_models_and_one_transformer(
    installed, monkeypatch
):
    started, start = [], process.start_child
    monkeypatch.setattr(process, "start_child", lambda *a, **k: started.append(a) or start(*a, **k))
    monkeypatch.setattr(late_offers, "LATE_EVIDENCE_SECONDS", 60)
    loop, uri = asyncio.get_running_loop(), "file:///note.txt"
    with Resources(waits=False) as resources:
        first, second = (Session(Predictor(resources=resources), Settings(), True) for _ in "12")
        for session in (first, second):
            session.on_late_evidence = lambda s=session: loop.call_soon_threadsafe(
                s.take_late_evidence
            )
        server = Server(Predictor(resources=resources), learns=False)
        handlers = server.protocol.fm.features
        server.protocol._workspace = type("Workspace", (), {"position_encoding": None})
        handlers[types.INITIALIZE](None)
        item = types.TextDocumentItem(uri, "text", 1, f"So. {TEXT}qu")
        handlers[types.TEXT_DOCUMENT_DID_OPEN](types.DidOpenTextDocumentParams(item))

        def served_ghost():
            place = types.TextDocumentIdentifier(uri), types.Position(0, len(item.text))
            found = handlers[types.TEXT_DOCUMENT_INLINE_COMPLETION](types.CompletionParams(*place))
            return found.items[0].insert_text

        first.paste("One. " * 400 + TEXT + "q")
        second.paste("Two words. " * 200 + TEXT + "ze")
        await until(lambda: served_ghost() == "quillhorn")
        await until(lambda: (first.offer.ghost, second.offer.ghost) == ("uillhorn", "phyr"))

        second.change_settings(neural=False)
        second.close()
        first.paste(f"uillhorn. {TEXT}ze")
        await until(lambda: first.offer.ghost == "phyr")
        assert second.offer.ghost != "phyr" and served_ghost() == "quillhorn"
        assert first.predictor.method.label == "blend+neural"
        assert (len(started), len(resources._models)) == (1, 1)
        first.close()
        handlers[types.SHUTDOWN](None)


def test_closing_one_session_leaves_another_on_the_same_predictor_at_work(open_predictor):
    predictor = open_predictor()
    with closing(Session(predictor, Settings(), True)) as session:
        Session(predictor, Settings(), True).close()
        session.paste("Thank you very mu")
        assert session.offer.ghost == "ch"


@pytest.fixture
def rewriting(monkeypatch):
    """A contributor that offers to rewrite the text from "cn yu" on."""

    def rewrite(request, found):
        before = request.query.document.text_before(request.query.position)
        if "cn yu" not in before:
            return found
        typed, new = before[before.index("cn yu") :], "Can you help?"
        explanation = Explanation("", "", False, (), 0, 1)
        edit = Suggestion(Kind.CORRECTION, new, typed, new, len(typed), 1, 0, lambda: explanation)
        return [edit, *found]

    usual = contributors.CONTRIBUTORS
    monkeypatch.setattr(contributors, "CONTRIBUTORS", [*usual[:-2], rewrite, *usual[-2:]])


def test_a_suggestion_may_replace_many_words_across_a_line_end(rewriting):
    with headless() as session:
        session.open(TextFile(), "Hello. cn yu\r\nhlp?")
        press(session, "tab", "\t")
        assert session.buffer.raw == "Hello. Can you help? "
        press(session, "ctrl+z", None)
        assert session.buffer.raw == "Hello. cn yu\r\nhlp?"


def test_the_language_server_lists_such_an_edit_only_within_one_line(rewriting, open_predictor):
    with client_in_process(open_predictor()) as client:
        client.open("🙂 cn yu hlp\nnow")
        edit = client.items("completion", 0, 12)[0]["textEdit"]
        assert (edit["newText"], edit["range"]["start"]["character"]) == ("Can you help?", 3)
        assert "Can you help?" not in [each["label"] for each in client.items("completion", 1, 3)]


def test_late_evidence_reaches_only_the_field_that_asked(open_predictor):
    predictor, heard = open_predictor(), []
    sessions = [Session(predictor, Settings(), True) for _ in range(2)]
    for session in sessions:
        session.on_late_evidence = lambda session=session: heard.append(session)
        session.paste("very mu")
    predictor.resources.announce(sessions[0].buffer.document)
    assert heard == sessions[:1]
    sessions[0].close()
    predictor.resources.announce(None)
    assert heard == sessions and words(sessions[1].offer.slots)[0] == "much"
    sessions[1].close()
