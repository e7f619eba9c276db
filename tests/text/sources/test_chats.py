"""Chats give what the chosen sender typed, and learning asks who that is."""

import json

import pytest

from ngram_tui.progress import silent
from ngram_tui.text.sources.options import ReadOptions
from ngram_tui.text.sources.reader import Reader
from ngram_tui.text.sources.senders import SeveralSendersError
from tests.documents import read_with_summary, write, zipped
from tests.helpers import read

MINE, THEIRS = "Mine is here today.", "THEIRS is here today."


def for_learning(path):
    reader = Reader([str(path)], ReadOptions(), silent, only_one_sender=True)
    return [each for _, batch in reader.paragraphs() for each in batch], reader.summary()


def choices(path):
    with pytest.raises(SeveralSendersError) as asked:
        for_learning(path)
    return list(asked.value.choices)


@pytest.mark.parametrize(
    "stamp",
    [
        "[04/01/2027, 09:12:01] ",
        "[1/4/27, 9:12:01\u202fAM] ",
        "[4.1.2027 klo 9.12.01] ",
        "[2027/1/4 上午9:12:01] ",
        "[09:12, 04/01/2027] ",
        "1/4/27, 9:12 AM - ",
        "04.01.27, 09:12 - ",
        "04-01-2027 09:12 - ",
        "2027-01-04, 9:12 p.\xa0m. - ",
        "04/01/2027 à 09:12 - ",
        "2027. 1. 4. 오전 9:12 - ",
        "4 Jan 2027, 09:12 - ",
        "٤\u200f/١\u200f/٢٠٢٧، ٩:١٢ ص - ",
        "04.01.27, 09:12:01: ",
    ],
)
def test_whatsapp_in_each_style_of_date(stamp):
    lines = ["Ann added Me", f"Me: {MINE}\n\nNote: it goes on.", f"Ann: {THEIRS}\n{THEIRS}"]
    path = write("a.txt", "".join(f"{stamp}{line}\r\n" for line in lines))
    assert read(path, senders=("me",)) == [MINE, "Note: it goes on."]
    assert choices(path) == ["me", "ann"]


@pytest.mark.parametrize(
    "message",
    [
        "Garden club: \u200eAnn hat die Gruppe erstellt",
        "Garden club: Ann created this group",
        'Ann changed the subject to "Plan: May"',
        "Me: <Médias omis>",
        "Me: \u200eBild weggelassen",
        "Me: \u200e<attached: 00000012-PHOTO.jpg>",
        "Me: Plan.pdf • \u200e2 pages \u200edocument omitted",
        "Me: IMG-20270104-WA0001.jpg (archivo adjunto)",
        "Me: Our plan.pdf (file attached)\nOur plan.pdf",
        "Me: location: https://maps.google.com/?q=1.5,2.5",
        "Me: POLL:\nWhere to?\nOPTION: The hall (2 votes)",
        "Me: You deleted this message",
        "Me: > THEIRS\n```\ncode\n```",
        f"Me: [03/01, 08:00] Ann: {THEIRS}\n{THEIRS}",
    ],
)
def test_whatsapp_notices_and_attachments_are_left_out(message):
    lines = [message, f"Me: {MINE}"]
    path = write("a.txt", "".join(f"\u200e[04/01/2027, 09:12:01] {line}\n" for line in lines))
    assert for_learning(path)[0] == [MINE]


@pytest.mark.parametrize(
    "text",
    [
        f"{MINE} <This message was edited>",
        f"{MINE} \u200e<Anhang: 00000012-PHOTO.jpg>",
        f"\u200eIMG-20270104-WA0001.jpg (Datei angehängt)\n{MINE}",
    ],
)
def test_whatsapp_captions_and_edited_messages_stay(text):
    assert read(write("a.txt", f"1/4/27, 9:12 AM - Me: {text}\n")) == [MINE]


def test_a_diary_with_times_is_no_chat():
    lines = [f"2027-01-04 09:1{n} - {text}" for n, text in enumerate([MINE, "Note: rest.", MINE])]
    assert read(write("diary.txt", "\n".join(lines))) == lines


def test_files_that_were_sent_in_a_zipped_chat_are_not_read():
    chat = f"[04/01/2027, 09:12:01] Me: {MINE}\n[04/01/2027, 09:12:02] Ann: {THEIRS}\n"
    for name, attached in ("WhatsApp Chat - Ann.zip", "Her.txt"), ("a.zip", "00000003-Her.txt"):
        path = write(name, zipped({"_chat.txt": chat, attached: THEIRS}))
        paragraphs, summary = read_with_summary(path, senders=("me",))
        assert paragraphs == [MINE]
        assert f"Skipped, beside an exported chat: {name}/{attached}" in summary


def test_facebooks_encrypted_chats():
    messages = [
        {"senderName": "Me", "text": "Mine is in the café.", "type": "text", "isUnsent": False},
        {"senderName": "Me", "text": "User unsent a message", "type": "placeholder"},
        {"senderName": "Ann", "text": THEIRS, "type": "text", "reactions": [{"actor": "Me"}]},
    ]
    path = write("a.json", json.dumps({"participants": ["Me", "Ann"], "messages": messages}))
    assert read(path, senders=("Me",)) == ["Mine is in the café."]
    assert choices(path) == ["me", "ann"]


def test_telegrams_quotations_and_code_are_left_out():
    quote, code, block = ({"type": each, "text": THEIRS} for each in ("blockquote", "code", "pre"))
    messages = [
        {"from": "Me", "forwarded_from": None, "text": THEIRS},
        {"from": "Me", "text": [quote, "\nrun ", code, " now ", block]},
    ]
    assert read(write("a.json", json.dumps({"messages": messages}))) == ["run now"]


def test_discords_package_is_its_owners():
    said = "hi <@123456789012345678> look <:blob:123456789012345678> here\n> THEIRS\n>>> a\nb"
    message = {"ID": 1, "Timestamp": "2024-01-01 10:00:00", "Contents": said, "Attachments": ""}
    members = {
        "README.txt": "Welcome to your Discord Data Package!",
        "Messages/c1/messages.json": json.dumps([message]),
        "Messages/c1/channel.json": json.dumps({"id": "1", "name": "the garden club"}),
        "Messages/c2/messages.csv": "ID,Timestamp,Contents,Attachments\n2,2020-01-01,ok <#1>,\n",
        "Messages/index.json": json.dumps({"1": "Direct Message with Ann"}),
        "Activity/tns/events-2024-00000-of-00001.json": '{"text": "a b c"}\n' * 2,
    }
    assert for_learning(write("package.zip", zipped(members)))[0] == ["hi look here", "ok"]


@pytest.mark.parametrize(
    "heading", ["From", "Sender Name", "senderName", "author", "Speaker", "user_id", "username"]
)
def test_learning_asks_about_tables_and_json_lines(heading):
    rows = [("Me", MINE), ("Ann", THEIRS)]
    table = write("a.csv", "\n".join(map(",".join, [(heading, "text"), *rows])))
    lines = write("a.jsonl", "\n".join(json.dumps({heading: a, "text": b}) for a, b in rows))
    for path in table, lines:
        assert choices(path) == ["me", "ann"]
        assert read(path, senders=("me",)) == [MINE]
        assert read_with_summary(path) == ([MINE, THEIRS], [])


@pytest.mark.parametrize(
    "message",
    [
        lambda who, text: {"user_id": who, "text": text},
        lambda who, text: {"messageCreate": {"senderId": str(who), "text": text}},
        lambda who, text: {"from": {"id": who}, "content": [{"text": text}]},
    ],
)
def test_a_sender_is_found_however_it_is_nested(message):
    path = write("a.json", json.dumps([message(1, MINE), message(2, THEIRS)]))
    assert choices(path) == ["1", "2"]
    assert read(path, senders=("1",)) == [MINE]


def test_retweets_are_left_out():
    tweets = [{"tweet": {"full_text": text}} for text in (MINE, f"RT @ann: {THEIRS}")]
    assert read(write("tweets.js", f"window.YTD.tweets.part0 = {json.dumps(tweets)}")) == [MINE]


def test_learning_names_the_only_sender():
    summary = for_learning(write("a.csv", f"from,text\nAnn,{THEIRS}"))[1]
    assert summary == ["Took the messages of the only sender as yours: Ann (1)"]
