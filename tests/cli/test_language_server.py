import json

import pytest

from tests.helpers import run
from tests.language_client import language_client, span


@pytest.fixture
def client(request, tmp_path):
    with language_client(
        (tmp_path / "note.txt").as_uri(), *getattr(request, "param", [])
    ) as opened:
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


@pytest.mark.parametrize(
    ("client", "learned"), [([], {}), (["--learn"], {"mine": 1})], indirect=["client"]
)
def test_it_learns_only_when_asked_to(client, learned):
    client.open("theirs\n")
    client.change(1, 0, 0, "mine")
    client.tell("textDocument/didSave")
    client.shut_down()
    assert json.loads(run("ngram-model", "words", "--json")) == learned


def test_bad_requests_get_error_replies_and_the_end_is_clean(client):
    for method, code in ("no/such", -32601), ("textDocument/completion", -32602):
        client.tell(method, id=7)
        reply = client.reply()
        assert (reply["id"], reply["error"]["code"]) == (7, code)
    assert client.shut_down() == (0, b"")


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", 25), ("utf-16", 21), ("utf-32", 20)])
def test_columns_are_in_the_units_that_the_client_chose(encoding, end):
    with language_client("file:///note.txt", encodings=[encoding]) as client:
        client.open("🙂中 Thank you very mu, friend")
        assert client.items("inlineCompletion", 0, end) == [
            {"insertText": "much", "range": span(0, end - 2, end)}
        ]
