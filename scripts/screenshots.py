"""Redraws the pictures in docs from the real app."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from ngram_tui.predictor.starter import ensure_starter
from tests.editing import editing

DOCS = Path(__file__).resolve().parent.parent / "docs"
LETTER = (
    "Dear Marguerite,<enter><enter>Thank you very much for the seeds. They came on Monday, and "
    "half of them are already in the ground. The rest will have to wait until the weather "
    "makes up its mind.<enter><enter>The house is quiet now that the children have gone back "
    "to school, and at last I have time to write. I am looking forw"
)


def save(user, name):
    picture = user.app.export_screenshot(title="ngram-tui")
    # Without its web fonts, so that viewing the picture fetches nothing.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code,", "Fira Code, DejaVu Sans Mono, Menlo, Consolas,")
    (DOCS / name).write_text(picture, "utf-8")


async def main():
    ensure_starter()
    async with editing("letter.txt", size=(112, 25)) as user:
        await user.send(LETTER)
        save(user, "editor.svg")
        await user.pilot.resize_terminal(120, 24)
        await user.send("<f9>")
        await asyncio.sleep(45)
        await user.pilot.pause()
        save(user, "benchmark.svg")


with tempfile.TemporaryDirectory() as folder:
    os.environ["NGRAM_HOME"] = folder
    os.chdir(folder)
    asyncio.run(main())
