"""A generated mailbox. As in real ones, most bytes are attachments, quotes and others' mail."""

import base64
import random
import textwrap
from itertools import count, cycle

OWNER = "owner@example.org"
_MESSAGE = """\
From {sender} Mon Jan  1 00:00:00 2024
From: {sender}
To: list@example.org
Subject: Re: message {number}
Message-ID: <{number}@example.org>
MIME-Version: 1.0
Content-Type: multipart/mixed; boundary=part

--part
Content-Type: text/plain; charset=utf-8
Content-Transfer-Encoding: 8bit

{own}

On Monday, someone@example.org wrote:
{quoted}
{attachment}--part--

"""
_ATTACHMENT = """\
--part
Content-Type: image/jpeg
Content-Disposition: attachment; filename=photo.jpg
Content-Transfer-Encoding: base64

{}"""


def write_mailbox(path, paragraphs, size):
    """The owner wrote one message in four, and one in five has an attachment of 30 KB."""
    noise, texts, earlier = random.Random(0), cycle(paragraphs), "Hello."
    with path.open("wb") as out:
        for number in count():
            own = "\n\n".join(next(texts).strip() for _ in range(4))
            photo = "" if number % 5 else base64.encodebytes(noise.randbytes(30_000)).decode()
            message = _MESSAGE.format(
                sender=f"writer{number % 40}@example.org" if number % 4 else OWNER,
                number=number,
                own=f"\n{own}".replace("\nFrom ", "\n>From ")[1:],
                quoted=textwrap.indent(earlier, "> "),
                attachment=photo and _ATTACHMENT.format(photo),
            )
            earlier = own
            out.write(message.encode())
            if out.tell() >= size:
                return
