"""Other people's words are known by the shape of what introduces them, in any language."""

import pytest

from tests.documents import read_with_summary, write
from tests.helpers import read

MINE = "Mine is here."
NEW, REPLY = "Subject: Plan\n", "Subject: Re: Plan\nIn-Reply-To: <1@example.org>\n"
ANN = "Ann <ann@example.org>"


def mail(body, headers="", kind="text/plain", sender="Me <me@example.org>", day=2):
    return (
        f"From: {sender}\nDate: {day} Jan 2024 10:00:00 +0000\n{headers}"
        f"Content-Type: {kind}; charset=utf-8\n\n{body}\n"
    )


def own(body, headers="", kind="text/plain"):
    return read(write("a.eml", mail(body, headers, kind)))


@pytest.mark.parametrize("headers", ["", NEW, REPLY], ids=["bare", "new", "reply"])
@pytest.mark.parametrize(
    "sign",
    [
        "Date: Mon, 1 Jan 2024 10:00:00\nSubject: X\nFrom: ann@example.org\nTo: me@example.org",
        f"De\xa0: {ANN}\nEnvoyé\xa0: lundi 1 janvier 2024 10:00\nÀ\xa0: Me\nObjet\xa0: X",
        f"Feladó: {ANN}\n\nElküldve: 2024. január 1. 10:00\n\nCímzett: Me\n\nTárgy: X",
        f"送信元：{ANN}\n日付：2024年1月1日 10:00\n件名：X",
        f"प्रेषक: {ANN}\nभेजा गया: 1 जनवरी 2024 10:00\nविषय: X",
        "*Od:* ann@example.org [mailto:\nann@example.org]\n*Odesláno:* 1. ledna 2024\n*Komu:* Me",
        f"Inizio messaggio inoltrato:\n\nDa: {ANN}\nOggetto: X\nA: me@example.org",
        f"--- Treść przekazanej wiadomości ---\nTemat: X\nData: 1.01.2024\nNadawca: {ANN}",
        f"   ----- Message transmis ----- De : {ANN}À : Me Envoyé : 1 janvier 2024Objet : X",
        f"---- On Mon, 01 Jan 2024 10:00:00 +0000 {ANN} wrote ----",
        f"Op 01/01/2024 10:00 heeft {ANN} geschreven:",
        f"{ANN} kirjoitti 1.1.2024 kello 10.00:",
        f"W dniu 1 stycznia 2024 10:00 użytkownik {ANN}\nnapisał:",
        f"在 2024-01-01 10:00:00，{ANN} 写道：",
        f"2024/1/1 {ANN}",
        f"{ANN} wrote:",
        f"On Monday, 1 January 2024, 10:00, {ANN} wrote: THEIRS starts on this line.",
    ],
)
def test_an_unmarked_copy_is_left_out(sign, headers):
    assert own(f"{MINE}\n\n{sign}\n\nTHEIRS is here.", headers) == [MINE]


@pytest.mark.parametrize(
    "sign",
    [
        "-------- Oprindelig meddelelse --------",
        "Von: Ann\nGesendet: Montag, 1. Januar 2024 10:00\nAn: Me\nBetreff: X",
        "Saatja: Ann\nSaadetud: eile 10:00\nTeema: Plan",
        "Am 01.01.24 um 10:00 schrieb Ann:",
    ],
)
def test_a_reply_needs_less_proof_than_a_new_mail(sign):
    body = f"{MINE}\n\n{sign}\n\nWho wrote this?"
    assert own(body, REPLY) == own(body, "Subject: =?utf-8?q?=C4=B0LT=3A_Plan?=\n") == [MINE]
    assert own(body, NEW)[-1] == "Who wrote this?"


@pytest.mark.parametrize(
    "rest",
    [
        f"-------- Original message --------From: {ANN} Date: 1/1/24 10:00 Subject: X THEIRS.",
        f"    On Monday, 1 January 2024, 10:00, {ANN} wrote:\n THEIRS.",
    ],
)
def test_own_text_on_the_line_of_the_sign_stays(rest):
    assert own(MINE + rest, REPLY) == [MINE]


@pytest.mark.parametrize("headers", ["", NEW, REPLY], ids=["bare", "new", "reply"])
@pytest.mark.parametrize(
    "text",
    [
        "Topics:\nour mailing list\nthe budget",
        "From: London\nTo: Paris\nDeparts: 10:30",
        "From: London\nTo: Paris\nDeparts: 4 May 2024 10:30\nArrives: 4 May 2024 13:50",
        "Phone: 555-01-2345\nEmail: me@example.org\nWeb: example.org",
        "Ann: ann@example.org\nBo: bo@example.org\nCy: cy@example.org",
        "Write to ann@example.org before 4 May 2024 at 10:00.",
        "Here is the agenda for 4 May 2024 at 10:00:",
        "On 4 May 2024 at 10:00 we will discuss:",
        "--- Agenda ---",
        "It was late -- 4 May 2024, 23:00 -- when we left.",
    ],
)
def test_own_lines_that_resemble_a_sign_stay(text, headers):
    assert own(f"{text}\n\n{MINE}", headers) == [*text.split("\n"), MINE]


def test_answers_between_quotations_stay():
    body = f"Ann Lee skriver:\n> THEIRS?\nYes.\n\nAbout your second point:\n> THEIRS?\n\n{MINE}"
    assert own(body, REPLY) == ["Yes.", "About your second point:", MINE]


@pytest.mark.parametrize(
    "quoted",
    [
        f"> {'THEIRS ' * 10}\nTHEIRS\n> THEIRS.",
        f"Mensaje reenviado hoy:\n\n> De: {ANN}\n>\n> THEIRS.\nTHEIRS.",
    ],
)
def test_a_quoted_line_that_lost_its_mark_is_left_out(quoted):
    assert own(f"{quoted}\n\n{MINE}", REPLY) == [MINE]


def test_a_stuffed_line_is_no_quotation():
    lines = [MINE, ">5 people came to it."]
    assert own("\n ".join(lines) + "\n> THEIRS", kind="text/plain; format=flowed") == lines


@pytest.mark.parametrize(
    "footer",
    [
        "________\nGarten Mailingliste\ngarten@example.org\nhttps://example.org/listinfo/garten",
        "-- \nRecibes esto por estar suscrito.\nEscribe a garden+unsubscribe@example.org.",
    ],
)
def test_a_lists_footer_is_left_out_and_a_signature_stays(footer):
    assert own(f"{MINE}\n-- \nMe\n\n{footer}") == [MINE, "Me"]


@pytest.mark.parametrize(
    "copy",
    [
        '<div class="gmail_quote"><div class="gmail_attr">---------- Forwarded message ---------'
        "<br>From: Ann &lt;ann@example.org&gt;<br>Date: 1 Jan 2024<br></div><div>THEIRS</div>",
        '<div style="border-top:solid"><p>Fra: Ann<br>Sendt: i går 10:00<br>Til: Me</div><p>THEIRS',
        "<div>Inicio del mensaje reenviado:</div><blockquote>De: ann@example.org<p>THEIRS",
    ],
)
def test_a_copy_in_html_is_left_out(copy):
    assert own(f"<div>{MINE}</div>{copy}", kind="text/html") == [MINE]


def test_a_message_whose_end_is_left_out_is_named():
    path = write("a.eml", mail(f"{MINE}\n\n{ANN} wrote:\n\nTHEIRS"))
    assert read_with_summary(path)[1] == [
        "Skipped, in part, as a copy of another mail: a.eml message 1"
    ]


HERS = "The flumberry stall opens at nine on Saturday, and we should be there well before that."


@pytest.mark.parametrize("sources", [("in.eml", "out.eml"), ("out.eml", "in.eml"), ("all.mbox",)])
def test_a_paragraph_that_someone_else_sent_earlier_is_theirs(sources):
    messages = {
        "out.eml": mail(f"Hello there,\n\n{MINE}\n\n{HERS.replace(', and', chr(10) + 'and')}"),
        "in.eml": mail(f"Hello there,\n\n{HERS}", sender=ANN, day=1),
    }
    for name, text in messages.items():
        write(name, text)
    write("all.mbox", "".join(f"From \n{text}\n" for text in messages.values()))
    assert read(*sources, senders=("me",)) == ["Hello there,", MINE]


def test_a_paragraph_that_others_repeat_later_or_all_use_stays():
    stock = "Let me know if you have any questions."
    others = [mail(stock, sender=f"{name}@example.org", day=1) for name in "abc"]
    messages = [mail(HERS, sender=ANN, day=3), *others, mail(f"{HERS}\n\n{stock}")]
    path = write("all.mbox", "".join(f"From \n{text}\n" for text in messages))
    assert read(path, senders=("me",)) == [HERS, stock]


@pytest.mark.parametrize(
    "other_mail",
    [
        f">>> {ANN} 01/04/2024 10:00 AM >>>\nTHEIRS is here.",
        "Ann Smith/UK/Acme\n04/01/2024 10:00\n\nTo\nMe\ncc\n\nSubject\nPlan\n\nTHEIRS is here.",
        "| THEIRS is here.\n|\n| THEIRS goes on.",
        "  Ann> THEIRS is here.",
    ],
)
def test_the_rarer_ways_to_quote_are_known_too(other_mail):
    assert own(f"{MINE}\n\n{other_mail}", REPLY) == [MINE]


def test_a_table_or_an_appointment_in_a_reply_is_the_senders():
    lines = ["| Day | Place |", "Our next meeting", "04/01/2024 10:00", MINE]
    assert own("\n\n".join(lines), REPLY) == lines
