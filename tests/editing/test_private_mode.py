"""Text that was written in private mode is never learned, wherever edits take it."""

import asyncio
import hashlib
import random
from pathlib import Path

import pytest

from ngram_tui.editing import draft as draft_module
from ngram_tui.editing import search
from ngram_tui.editing.draft import Draft
from ngram_tui.storage.files import recovery
from ngram_tui.storage.files.text_file import load
from tests.helpers import learned, query

# Only private words have these letters, so that any scrap of one is seen.
PRIVATE_WORDS, PUBLIC_WORDS = ["zqz", "qzzq", "zq"], ["and", "old", "mill"]


class Writer:
    def __init__(self, name="a.txt"):
        self.name, self.clipboard = name, ""
        self.start()

    def start(self):
        self.draft = Draft(False, str)
        self.draft.open(*load(Path(self.name)), is_start=True)

    @property
    def buffer(self):
        return self.draft.buffer

    def do(self, *steps):
        """A step is the name of a method, or else text to type."""
        for step in steps:
            getattr(self, step)() if hasattr(self, step) else self.write(step)

    def write(self, text):
        self.buffer.replace(*self.buffer.selection, text, "typing")

    def toggle(self):
        self.draft.toggle_private()

    def undo(self):
        self.buffer.undo()

    def redo(self):
        self.buffer.redo()

    def select_all(self):
        self.buffer.select_all()

    def copy(self):
        self.clipboard = self.draft.copy()

    def cut(self):
        self.copy()
        self.buffer.replace(*self.buffer.selection, "")

    def paste(self):
        self.draft.paste(self.clipboard)

    def reword(self):
        """As a correction or an automatic capital does."""
        start = self.buffer.cursor[0], 0
        self.buffer.move(end := self.buffer.cursor)
        self.buffer.replace(start, end, self.buffer.text(start, end).swapcase())

    def replace_all(self):
        search.replace_all(self.buffer, "o", "zqz" if self.draft.is_private else "e")

    def save(self):
        self.draft.save(self.draft.file, overwrite=True)
        self.draft.settle()

    def other_file(self):
        self.name += ".txt"
        self.draft.open(*load(Path(self.name)), is_start=False)

    def crash(self):
        """With unsaved text and outside private mode, so that there is a copy to recover."""
        if self.draft.is_private:
            self.toggle()
        self.write(" \n")
        text, self.clipboard = self.buffer.raw, ""
        self.draft.close()
        self.start()
        assert self.buffer.raw == text


@pytest.mark.parametrize(
    "steps",
    [
        ["toggle", "zqz", "undo", "toggle", "redo"],
        ["toggle", "zqz", "select_all", "cut", "toggle", "undo"],
        ["toggle", "zqz", "select_all", "cut", "toggle", "other_file", "paste"],
        ["toggle", "zqz", "toggle", " and", "reword"],
        ["toggle", "zqz", "toggle", "save", "q", "crash", "crash", "save", "undo"],
    ],
)
def test_private_text_is_not_learned_but_the_next_line_is(steps):
    writer = Writer()
    writer.do(*steps)
    writer.buffer.move(writer.buffer.document.end)
    writer.do("\npublic", "save")
    writer.draft.close()
    assert "zqz" in writer.buffer.raw.lower()
    assert learned() == {"public": 1}


@pytest.mark.parametrize("seed", range(12))
def test_no_run_of_edits_gets_private_text_learned(home, seed):
    chooser, writer, ever_learned = random.Random(seed), Writer(), set()
    steps = "toggle undo undo redo copy cut paste reword replace_all save save \n \n".split(" ")
    for step in chooser.choices([*steps, *["word", "place"] * 4, "crash", "other_file"], k=250):
        document = writer.buffer.document
        if step == "place":
            offset = chooser.randint(0, document.offset_of(document.end))
            writer.buffer.move(document.position_of(offset), select=chooser.random() < 0.5)
        elif step == "word":
            writer.write(chooser.choice(PRIVATE_WORDS if writer.draft.is_private else PUBLIC_WORDS))
            writer.write(chooser.choice(" \n"))
        else:
            writer.do(step)
        assert not set("zq") & set("".join(writer.buffer.public_lines).lower())
        if step == "save":
            ever_learned |= learned().keys()
        if writer.draft.is_private:
            writer.draft.settle()
            assert not list(home.glob("recovery/*"))
    writer.draft.close()
    assert ever_learned and not set("zq") & set("".join(ever_learned))


def test_a_recovery_copy_lists_private_lines_as_it_did_in_0_2_0(home):
    writer = Writer()
    writer.do("old\n", "toggle", " zqz", "toggle")
    writer.draft.close()
    [copy] = home.glob("recovery/*.db")
    assert query(copy, "SELECT private FROM draft") == [(hashlib.sha256(b"zqz").hexdigest()[:16],)]


async def test_the_draft_keeps_a_copy_by_itself(monkeypatch):
    kept = []
    monkeypatch.setattr(draft_module, "_RECOVERY_SECONDS", 0)
    monkeypatch.setattr(recovery.Recovery, "keep", lambda _, __, parts, ___: kept.extend(parts))
    writer = Writer()
    writer.do("one", " two")
    async with asyncio.timeout(30):
        while not kept:
            await asyncio.sleep(0.01)
    assert kept == ["one two"]
    writer.draft.close()
