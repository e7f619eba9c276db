import asyncio
from pathlib import Path

from ngram_tui.tui.benchmark.table import Results
from tests.editing import editing
from tests.helpers import train_on


async def shows(user, text):
    async with asyncio.timeout(60):
        while text not in user.picture():
            await asyncio.sleep(0.05)


async def test_with_only_the_starter_every_method_runs_on_the_demo():
    async with editing() as user:
        await user.send("<f9>")
        await shows(user, "multi-weighted")
        assert "demo model" in user.picture()
        await user.send("c")
        await shows(user, "Cancelled")
        for key, text in ("2", "Top-3 by order"), ("3", "came first after"), ("4", "1,000┤"):
            await user.send(key)
            await shows(user, text)
        await user.type("<escape>", "back")
        assert user.text == "back"


async def test_the_open_document_two_models_and_sorting(tmp_path):
    model = train_on(tmp_path / "one.db", "red apple pie", order=2)
    train_on(tmp_path / "two.db", "green apple", order=2)
    Path("a.txt").write_text("red apple")
    async with editing("a.txt", model) as user:
        await user.send("<f9>")
        await shows(user, "2 of 2 words of the open document")
        await user.type("m", "two.db<enter>")
        await shows(user, "two.db")
        await user.send("ss")
        saved = [row.saved1 for row in user.app.screen.query_one(Results).figures]
        assert saved == sorted(saved, reverse=True)
        await user.type("t", "f", "<enter>", "missing.txt<enter>")
        await shows(user, "missing.txt: cannot be read")
