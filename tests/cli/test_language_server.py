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


def actions_at(client, line, column):
    found = client.ask(
        "textDocument/codeAction", range=span(line, column, column), context={"diagnostics": []}
    )
    return {action["title"]: action for action in found}


def test_doubtful_words_are_diagnostics_that_follow_edits(client):
    client.open("🙂 It is nessesary to go.\n" + "We walked to the old house and back.\n" * 60)
    [found] = client.diagnostics_once(len)
    assert found["range"] == span(0, 9, 18) and "necessary" in found["message"]
    client.change(0, 3, 3, "Now ")
    client.diagnostics_once(lambda each: each and each[0]["range"] == span(0, 13, 22))
    assert client.items("completion", 0, 16)[0]["textEdit"] == {
        "newText": "necessary",
        "range": span(0, 13, 22),
    }
    client.change(0, 13, 22, "right")
    client.diagnostics_once(lambda each: not each)


def test_code_actions_mend_a_sentence_or_change_one_word(client):
    client.open("cn yu plese opn the windw?")
    found = actions_at(client, 0, 22)
    [edits] = found["Mend the sentence: Can you please open the window?"]["edit"][
        "changes"
    ].values()
    assert [each["newText"] for each in edits] == ["Can", "you", "please", "open", "window"]
    [edits] = found["Change to “window”"]["edit"]["changes"].values()
    assert edits == [{"range": span(0, 20, 25), "newText": "window"}]


def test_a_code_action_adds_a_word(open_predictor):
    predictor = open_predictor()
    with client_in_process(predictor) as client:
        client.open("We need more wodgets today.")
        client.diagnostics_once(len)
        command = actions_at(client, 0, 15)["“wodgets” is a word"]["command"]
        client.ask(
            "workspace/executeCommand", command=command["command"], arguments=command["arguments"]
        )
        assert not client.diagnostics
        client.request("shutdown")
    assert predictor.suggest("Some wodg")[0].word == "wodgets"


def test_completions_in_the_middle_of_a_line_fit_what_follows(client):
    client.open("Let me  know\nwe can meet on Wedntomorrow\n" + "Let me know if I can help.\n" * 3)
    assert not [each for each in client.items("completion", 0, 7) if "know" in each["label"]]
    assert client.items("inlineCompletion", 1, 19)[0]["insertText"] == "Wednesday "
