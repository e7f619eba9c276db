import asyncio
from pathlib import Path

from ngram_tui.tui.benchmark.table import Results
from tests.editing import editing
from tests.helpers import train_on


async def shows(session, text):
    async with asyncio.timeout(60):
        while text not in session.picture():
            await asyncio.sleep(0.05)


async def test_with_only_the_starter_every_method_runs_on_the_demo():
    async with editing() as session:
        await session.send("<f9>")
        await shows(session, "multi-weighted")
        assert "demo model" in session.picture()
        await session.send("c")
        await shows(session, "Cancelled")
        for key, text in ("2", "Top-3 by order"), ("3", "came first after"), ("4", "1,000┤"):
            await session.send(key)
            await shows(session, text)
        await session.type("<escape>", "back")
        assert session.text == "back"


async def test_the_open_document_two_models_and_sorting(tmp_path):
    model = train_on(tmp_path / "one.db", "red apple pie", order=2)
    train_on(tmp_path / "two.db", "green apple", order=2)
    Path("a.txt").write_text("red apple")
    async with editing("a.txt", model) as session:
        await session.send("<f9>")
        await shows(session, "2 of 2 words of the open document")
        await session.type("m", "two.db<enter>")
        await shows(session, "two.db")
        await session.send("ss")
        saved = [row.saved1 for row in session.app.screen.query_one(Results).figures]
        assert saved == sorted(saved, reverse=True)
        await session.type("t", "f", "<enter>", "missing.txt<enter>")
        await shows(session, "missing.txt: cannot be read")
