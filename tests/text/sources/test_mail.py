"""Mail gives its sender's own prose."""

import base64
import os
import pty
import subprocess
import tarfile
import tracemalloc

import pytest

from ngram_tui.errors import SourceError
from ngram_tui.text.sources import files
from ngram_tui.text.sources.formats import mail
from tests.documents import SAMPLES, read_with_summary, write
from tests.driver import editing
from tests.helpers import BIN, learned, query, read, refused, run

OWN = "We can meet at the café."
SAID = "On Mon, Jan 4, 2027 at 9:00 AM Reader <reader@example.org> wrote:"


def message(body, kind="text/plain; charset=utf-8", sender="Writer <writer@example.org>", more=""):
    head = f"From: {sender}\nDate: Mon, 4 Jan 2027 09:00:00 +0000\n{more}Content-Type: {kind}\n\n"
    return head.encode() + (body.encode() if isinstance(body, str) else body) + b"\n"


def multipart(kind, *parts):
    body = "".join(f"--{kind}\n{part}\n" for part in parts)
    return f"Content-Type: multipart/{kind}; boundary={kind}\n\n{body}--{kind}--\n"


def mbox(*messages, separator=b"From 17@xxx Mon Jan 04 09:00:00 +0000 2027\n"):
    return b"\n".join(separator + each for each in messages)


def two_senders():
    other = message("flumberry flumberry", sender="=?utf-8?q?Zo=C3=AB?= <Zoe@example.org>")
    return write("all.mbox", mbox(message("woodjit woodjit"), other, message("woodjit again")))


def test_the_sample_mailbox():
    assert read(SAMPLES / "sent.mbox") == [
        "I don’t think the café is open, so we could meet at the old greenhouse instead.",
        "The woodjit is in the shed. Bring the woodjit.",
    ]


@pytest.mark.parametrize(
    "body",
    [
        f"{OWN}\n\n{SAID}\n> no\n>\n> no",
        f"{OWN}\n{SAID.replace('<', '<' + chr(10))}\n\n> no",
        f"{OWN}\n\n{SAID.replace(' wrote', chr(10) + 'wrote')}\n\nunmarked\n\nno",
        f"Reader writes:\n> no\n\n{OWN}\n\n> no",
        f"{OWN}\n\nSent from my iPhone\n\n> {SAID}\n> no",
        f"{OWN}\n\nAm 04.01.27 um 09:00 schrieb Reader:\n> no",
        f"{OWN}\n\n-----Original Message-----\nno",
        f"{OWN}\n________________________\nFrom: R\nSent: 4 January 2027 09:00\nTo: W\n\nno",
        f"{OWN}\n\n*Von:* R <r@example.org>\n*Gesendet:* Montag\n*An:* W\n\nno",
        f"{OWN}\n\n---------- Forwarded message ---------\nno",
        f"{OWN}\n\nBegin forwarded message:\n\nno",
        "We can meet at the café<https://example.org/a>.\n[cid:image001.png@01D]\n-- ",
    ],
)
def test_quotations_and_forwards_are_left_out(body):
    assert read(write("a.eml", message(body))) == [OWN]


def test_prose_that_only_resembles_a_quotation_stays():
    lines = ["In 1850 Dickens wrote:", "From: the shed", "To: the house", "From here on, walk."]
    body = "\n\n".join(lines)
    data = mbox(message(body), message(body.replace("From here", ">From here")))
    assert read(write("a.mbox", data)) == lines * 2


@pytest.mark.parametrize(
    "quoted",
    [
        f'<div class="gmail_quote"><div class="gmail_attr">{SAID}</div><blockquote>no</blockquote>',
        '<div class="moz-cite-prefix">R wrote:</div><blockquote type="cite">no</blockquote>',
        "<div>On Monday, R wrote:</div><blockquote>no</blockquote>",
        "<hr><div><b>From:</b> R<br><b>Sent:</b> 9:00<br><b>To:</b> W</div><p>no",
    ],
)
def test_mail_in_html_alone(quoted):
    page = f"<style>p {{}}</style><div>We can meet at\nthe caf&eacute;.</div>{quoted}"
    assert read(write("a.eml", message(page, "text/html"))) == [OWN]


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("We can \nmeet at \nthe café.\n> no \n> no", "text/plain; format=flowed"),
        ("We can me \net at  \nthe café.", "text/plain; format=flowed; delsp=yes"),
        (OWN.encode("latin-1"), 'text/plain; charset="ISO-8859-1"'),
        (OWN, "text/plain; charset=us-ascii"),
        (OWN, "text/plain; charset=unknown-8bit"),
    ],
)
def test_flowed_lines_and_charsets(body, kind):
    assert read(write("a.eml", message(body, kind))) == [OWN]


def test_lines_that_a_server_padded():
    coding = "Content-Transfer-Encoding: Quoted-Printable  \n"
    assert read(write("a.eml", message("We can me=  \net at the caf=C3=A9.", more=coding))) == [OWN]


def test_alternatives_count_once_and_attachments_never():
    body = multipart(
        "mixed",
        multipart("alternative", f"\n{OWN}", f"Content-Type: text/html\n\n<p>{OWN}"),
        "Content-Disposition: attachment; filename=a.txt\n\nno",
        "Content-Type: message/rfc822\n\nFrom: r@example.org\n\nno",
        multipart("alternative", "\n ", "Content-Type: text/html\n\n<p>Until then."),
    )
    assert read(write("a.eml", f"From: w@example.org\n{body}")) == [OWN, "Until then."]


def test_messages_that_are_left_out_are_named():
    own = message(OWN, more="Message-ID: <1@example.org>\n")
    deleted = message("no", more="X-Mozilla-Status: 0009\n")
    data = mbox(own, own, deleted, message(b"caf\xe9 no"), message("> no"), separator=b"From \n")
    paragraphs, summary = read_with_summary(write("Sent", data.replace(b"\n", b"\r\n")))
    assert paragraphs == [OWN]
    assert [line.rpartition(": ")[2] for line in summary] == [
        f"Sent message {n}" for n in range(2, 6)
    ]


def test_maildir_and_apple_mail():
    for folder in ("cur", "new", "tmp", ".Sent/new"):
        os.makedirs(f"Maildir/{folder}")  # noqa: PTH103
    write("Maildir/.Sent/cur/17.M1P2.host,S=9:2,RS", message("One."))
    write("Maildir/new/18.M1P2.example.pl", message("Two."))
    write("Maildir/dovecot-uidlist", "3 V17 N3")
    with tarfile.open("mail.tar", "w") as archive:
        archive.add("Maildir")
    assert read("Maildir") == read("mail.tar") == ["One.", "Two."]
    write(
        "Sent.mbox/1.emlx", b"%d\n%b<?xml?><plist>no</plist>" % (len(one := message("One.")), one)
    )
    write("Sent.mbox/mbox", mbox(message("Two.")))
    assert read("Sent.mbox") == ["One.", "Two."]


@pytest.mark.parametrize("block", [97, 400, 1000])
def test_messages_are_found_across_blocks(monkeypatch, block):
    monkeypatch.setattr(files, "BLOCK", block)
    bodies = [f"Number {n}." + " word" * n for n in range(90)]
    assert read(write("a.mbox", mbox(*map(message, bodies)))) == bodies


def test_a_mailbox_is_a_stream_even_within_one_message(monkeypatch):
    monkeypatch.setattr(mail, "LARGEST_MESSAGE", 100_000)
    monkeypatch.setattr(files, "BLOCK", 50_000)
    picture = f"Content-Type: image/png\n\n{base64.encodebytes(bytes(9_000_000)).decode()}"
    large = f"From: w@example.org\n{multipart('mixed', chr(10) + OWN, picture)}".encode()
    path = write("a.mbox", mbox(large, message("After.")))
    tracemalloc.start()
    paragraphs, summary = read_with_summary(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert paragraphs == [OWN, "After."]
    assert peak < path.stat().st_size / 3
    assert any("beyond the first" in line for line in summary)


def test_from_picks_by_name_or_address():
    path = two_senders()
    for name in ("zoë", "ZOE@example.org", "zoe", "Zoë <zoe@example.org>"):
        assert read(path, senders=(name,)) == ["flumberry flumberry"]
    assert read(path, senders=("zoe", "Writer")) == read(path, senders=("*",)) == read(path)
    assert "--from picks" in read_with_summary(path)[1][0]
    with pytest.raises(
        SourceError, match=r"--from oe: no such sender.*Zoë <zoe@example.org> \(1\)"
    ):
        read(path, senders=("oe",))
    with pytest.raises(SourceError, match="--from is for mail"):
        read(write("a.txt", OWN), senders=("zoe",))


def test_learn_needs_to_know_whose_mail_it_is():
    line = refused("ngram-model", "learn", two_senders(), stdin=subprocess.DEVNULL)
    assert "--from: Writer <writer@example.org> (2), Zoë <zoe@example.org> (1)" in line
    assert not learned()
    assert "1 message of other senders" in run("ngram-model", "learn", "all.mbox", "--from=writer")
    assert learned() == {"woodjit": 3, "again": 1}


def test_learn_asks_on_a_terminal():
    ours, theirs = pty.openpty()
    os.write(ours, b"2\n")
    command = [BIN / "ngram-model", "learn", two_senders()]
    subprocess.run(command, stdin=theirs, stdout=theirs, check=True, timeout=120)
    os.close(theirs)
    shown = b""
    while b"Learned" not in shown:
        shown += os.read(ours, 9999)
    os.close(ours)
    assert "2  Zoë <zoe@example.org> (1)" in shown.decode()
    assert learned() == {"flumberry": 2}


async def test_the_editor_asks_too():
    path = two_senders()
    async with editing() as editor:
        await editor.type("<alt+w>", "<enter>", "l<enter>", f"{path}<enter>")
        editor.settle()
        await editor.pilot.pause()
        assert "Which sender are you?" in editor.picture() and not learned()
        await editor.type("<down><enter>")
        editor.settle()
    assert learned() == {"flumberry": 2}


def test_secrets_in_mail_are_masked():
    run("ngram-train", "m.db", write("a.eml", message("The word is hunter2secret now.")))
    assert not query("m.db", "SELECT * FROM words WHERE word LIKE '%hunter%'")
    assert query("m.db", "SELECT * FROM words WHERE word = 'now'")
