"""Redraws the pictures in docs from the real app."""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

from ngram_tui.predictor.models.starter import ensure_starter
from scripts.animation import animate
from tests.driver import editing

DOCS = Path(__file__).resolve().parent.parent / "docs"
SENTENCE = "Thank you very much for your kind help "
LETTER = (
    "Dear Marguerite,<enter><enter>Thank you very much for the seeds. They came on Monday, and "
    "half of them are already in the ground. The rest will have to wait until the weather "
    "makes up its mind.<enter><enter>The house is quiet now that the children have gone back "
    "to school, and at last I have time to write. I am looking forw"
)


def picture_of(user):
    picture = user.app.export_screenshot(title="ngram-tui", simplify=True)
    # Web fonts are removed, so that viewing the picture fetches nothing.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    return picture.replace("Fira Code,", "Fira Code, DejaVu Sans Mono, Menlo, Consolas,")


async def typing_frames():
    """Types a sentence, and takes each word with Tab as soon as it is offered."""
    async with editing("note.txt", size=(96, 20), private=True) as user:
        await user.send(SENTENCE[0])
        frames = [picture_of(user)]
        while len(user.text) < len(SENTENCE):
            rest, ghost = SENTENCE[len(user.text) :], user.offer.ghost
            await user.send("<tab>" if ghost and rest.startswith(f"{ghost} ") else rest[0])
            frames.append(picture_of(user))
        return frames


async def talk_picture():
    async with editing(size=(80, 20), private=True) as user:
        user.session.settings.speech_command = [sys.executable, "-c", ""]
        await user.type("<escape><escape>y", "good morning.<enter>", "<left>are you cold?<enter>")
        user.session.speaker.wait()
        await user.pilot.pause()
        return picture_of(user)


async def main():
    ensure_starter()
    (DOCS / "talk.svg").write_text(await talk_picture(), "utf-8")
    (DOCS / "typing.svg").write_text(animate(await typing_frames(), 0.55), "utf-8")
    async with editing("note.txt", size=(80, 24)) as user:
        await user.send("<escape><escape>i3t")
        (DOCS / "setup.svg").write_text(picture_of(user), "utf-8")
        await user.send(
            "<escape>Thank you very much for the seeds. They came on Mond<escape><escape>"
        )
        (DOCS / "menu.svg").write_text(picture_of(user), "utf-8")
        user.session.draft.abandon()
    async with editing("letter.txt", size=(120, 27)) as user:
        await user.send(LETTER)
        (DOCS / "editor.svg").write_text(picture_of(user), "utf-8")
        await user.pilot.resize_terminal(120, 20)
        await user.send("<f9>")
        while not re.search(r"on ([\d,]+) of \1 words", user.picture()):
            await asyncio.sleep(2)
        await user.pilot.pause()
        (DOCS / "benchmark.svg").write_text(picture_of(user), "utf-8")


with tempfile.TemporaryDirectory() as folder:
    os.environ["NGRAM_HOME"] = folder
    os.chdir(folder)
    asyncio.run(main())
