"""CSV, TSV and JSON give the column that holds the prose, or say why not."""

import json

import pytest

from ngram_tui.errors import SourceError
from tests.documents import SAMPLES, read_with_summary, write
from tests.helpers import read

ONE, TWO = PROSE = ["Well, we leave at noon", "Yes, and we eat on the way"]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", f"text\n{ONE}\n{TWO}"),
        ("a.csv", f'text\n"{ONE}"\n"{TWO}"'),
        ("a.csv", f"{ONE}\n{TWO}"),
        ("a.csv", f',text\n0,"{ONE}"\n1,"{TWO}"'),
        ("a.csv", f'1,"{ONE}"\n2,"{TWO}"'),
        ("a.csv", f'id, text\n1, "{ONE}"\n2, "{TWO}"'),
        ("a.csv", f'Survey,\nid,text\n1,"{ONE}"\nid,text\n2,"{TWO}"'),
        ("a.csv", f'About,Answer\nid,text\n1,"{ONE}"\n2,"{TWO}"'),
        ("a.csv", f'id,text\nNumber,What did you think of it?\n1,"{ONE}"\n2,"{TWO}"'),
        ("a.csv", f'id,text\n,(free)\n1,"{ONE}"\n2,"{TWO}"'),
        ("a.csv", f'author,text\n山田太郎左衛門,"{ONE}"\nAnn,"{TWO}"'),
        ("a.tsv", f'"id"\t"text"\n1\t"{ONE}"\n2\t"{TWO}"'),
        ("a.tsv", f"id;text\n1;{ONE}\n2;{TWO}"),
        ("a.tsv", f"text\n{ONE}\n{TWO}"),
        ("a.jsonl", json.dumps({"title": "A short trip", "text": PROSE})),
        ("a.jsonl", json.dumps({"id": "x", "turns": [{"text": ONE}, {"text": TWO}]})),
        ("a.jsonl", "\n".join(json.dumps({"author": "山田太郎", "text": each}) for each in PROSE)),
        ("a.json", "\n".join(json.dumps({"text": each}) for each in PROSE)),
        ("a.json", json.dumps(PROSE)),
        ("a.json", json.dumps({"posts": {"1": {"text": ONE}, "2": {"text": TWO}}}, indent=1)),
    ],
)
def test_the_prose_is_found(name, data):
    assert read(write(name, data)) == PROSE
    if "text" in data:
        assert read(name, column="text") == PROSE


def test_tsv_has_no_quoting():
    rows = ['"Well, she said at last', 'and then "yes" to it all', '"No" was all he said']
    text = "id\ttext\n" + "".join(f"{at}\t{row}\n" for at, row in enumerate(rows))
    assert read(write("a.tsv", text)) == rows
    with pytest.raises(SourceError, match=r"line 5 .*more than 2 cells"):
        read(write("a.tsv", f"{text}4\ta tab\tin the text"))


@pytest.mark.parametrize(
    ("cell", "paragraphs"),
    [('"She said ""yes"" to it"', ['She said "yes" to it']), (f'"{ONE}\n{TWO}"', PROSE)],
)
def test_tsv_as_a_spreadsheet_quotes_it(cell, paragraphs):
    assert read(write("a.tsv", f"id\ttext\n1\t{cell}\n2\t{TWO}\n")) == [*paragraphs, TWO]


def test_rows_and_columns_that_are_left_out_are_named():
    text = f"My trip\nid;subject;body\n1;about the trip;{ONE} {TWO}\n2;;{TWO}\nTotal"
    assert read_with_summary(write("a.csv", text))[1] == [
        "Skipped, as a lesser column: subject of a.csv",
        "Skipped, as a heading: 'My trip' in a.csv",
        "Skipped, as a short row: 'Total' in a.csv",
    ]


def test_a_field_is_named_by_its_end_or_in_full():
    for column in ("text", "messages.text", "text_entities.text"):
        assert read(SAMPLES / "result.json", column=column) == [
            "See you soon.",
            "Bring the lantern.",
        ]
    with pytest.raises(SourceError, match=r"called 'txet'.*messages\.text"):
        read(SAMPLES / "result.json", column="txet")


TELEGRAM = [
    {"from": "Ann", "from_id": "user1", "text": ["see ", {"type": "bold", "text": "the café"}]},
    {"from": "Ann", "from_id": "user1", "forwarded_from": "News", "text": "no"},
    {"from": "Ann Lee", "from_id": "user2", "text": "no"},
    {"type": "service", "actor": "Ann", "text": ""},
]
SLACK = [
    {"user": "U1", "ts": "1", "user_profile": {"real_name": "Ann"},
     "text": "&gt; no\n<@U2> see <https://example.org|the café> :wave:"},
    {"user": "U1", "ts": "2", "subtype": "channel_join", "text": "<@U1> has joined"},
    {"user": "U2", "ts": "3", "text": "no", "blocks": [{"elements": [{"text": "no"}]}]},
]  # fmt: skip
POST = "<p>see <b>the</b> café</p>"


@pytest.mark.parametrize(
    "export",
    [
        {"about": "Here is the data.", "chats": {"list": [{"name": "x", "messages": TELEGRAM}]}},
        SLACK,
        {
            "orderedItems": [
                {"actor": "ann", "object": {"content": POST, "contentMap": {"en": POST}}}
            ]
        },
        {"messages": [{"sender_name": "Ann", "timestamp_ms": 1, "content": "see the cafÃ©"}]},
        {"messages": [{"author": {"id": "7", "name": "Ann"}, "content": "see the café"}]},
    ],
    ids=["telegram", "slack", "mastodon", "facebook", "discord"],
)
def test_chats_give_one_senders_words(export):
    assert read(write("a.json", json.dumps(export)), senders=("ann",)) == ["see the café"]


def test_from_picks_rows_of_a_table():
    path = write("a.csv", f"Sender;Text\nAnn;{ONE}\nBo;{TWO}")
    assert read(path, senders=("Bo",)) == [TWO]
