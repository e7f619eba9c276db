import pytest

from tests.helpers import learned
from tests.language_client import client_in_process, language_client, span, started_server


@pytest.fixture
def client(open_predictor):
    with client_in_process(open_predictor()) as opened:
        yield opened


def test_ghost_text_after_edits_among_emoji(client):
    assert "inlineCompletionProvider" in client.capabilities
    client.open("a\x0cfirst line\r\n🙂🙂 Thank you xx mu")
    client.change(1, 15, 17, "very")
    assert client.items("inlineCompletion", 1, 22) == [
        {"insertText": "much", "range": span(1, 20, 22)}
    ]
    assert client.items("inlineCompletion", 1, 7) == []


def test_a_missing_accent_comes_from_the_list_and_never_as_a_misspelled_ghost(client):
    client.open("I met Łukasz. Then I saw Luka")
    assert client.items("inlineCompletion", 0, 29) == []
    assert client.items("completion", 0, 29)[0]["textEdit"]["newText"] == "Łukasz"


def test_a_ranked_list_with_corrections(client):
    client.open("𝒳 I dont")
    items = client.items("completion", 0, 9)
    assert [item["sortText"] for item in items] == sorted(item["sortText"] for item in items)
    assert {"newText": "don't", "range": span(0, 5, 9)} in [item["textEdit"] for item in items]


@pytest.mark.parametrize(("options", "words"), [([], {}), (["--learn"], {"mine": 1})])
def test_it_learns_only_when_asked_to(tmp_path, options, words):
    with language_client((tmp_path / "note.txt").as_uri(), *options) as client:
        client.open("theirs\n")
        client.change(1, 0, 0, "mine")
        client.tell("textDocument/didSave")
        client.shut_down()
    assert learned() == words


def test_bad_or_untimely_requests_get_error_replies_and_the_end_is_clean():
    def error_of(method, **params):
        client.tell(method, id=7, **params)
        reply = client.reply()
        assert reply["id"] == 7
        return reply["error"]["code"]

    start = {"position": {"line": 0, "character": 0}}
    with started_server("file:///note.txt") as client:
        client.open("Thank you very mu")
        assert error_of("textDocument/completion", **start) == -32002
        assert client.request("shutdown")["error"]["code"] == -32002
        client.initialize()
        assert client.items("completion", 0, 17) == []  # the early notification was dropped
        assert error_of("initialize", capabilities={}) == -32600
        assert error_of("no/such") == -32601
        assert error_of("textDocument/completion") == -32602
        assert client.request("shutdown")["result"] is None
        assert error_of("textDocument/completion", **start) == -32600
        assert client.exit() == (0, b"")


def test_an_exit_with_no_shutdown_has_status_1():
    with language_client("file:///note.txt") as client:
        assert client.exit() == (1, b"")


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", 25), ("utf-16", 21), ("utf-32", 20)])
def test_columns_are_in_the_units_that_the_client_chose(open_predictor, encoding, end):
    with client_in_process(open_predictor(), encodings=[encoding]) as client:
        client.open("🙂中 Thank you very mu, friend")
        assert client.items("inlineCompletion", 0, end) == [
            {"insertText": "much", "range": span(0, end - 2, end)}
        ]
