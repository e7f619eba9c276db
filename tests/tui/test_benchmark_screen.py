import csv
from contextlib import asynccontextmanager
from pathlib import Path

from ngram_tui.tui.benchmark.table import Results
from tests.driver import editing, until
from tests.helpers import train_on


async def shows(user, text):
    await until(lambda: text in user.picture(), seconds_between=0.05)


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
        await user.send("<right>s")
        saved = [row.saved1 for row in user.app.screen.query_one(Results).listed]
        assert saved == sorted(saved, reverse=True)
        await user.type("t", "f", "<enter>", "missing.txt<enter>")
        await shows(user, "missing.txt: cannot be read")


@asynccontextmanager
async def finished_benchmark(tmp_path, **options):
    model = train_on(tmp_path / "one.db", "red apple pie", order=2)
    Path("a.txt").write_text("red apple")
    async with editing("a.txt", model, **options) as user:
        await user.send("<f9>")
        await shows(user, "one.db on 2 of 2 words")
        yield user


async def test_it_opens_on_each_methods_best_order_and_unfolds(tmp_path):
    async with finished_benchmark(tmp_path) as user:
        assert "shares the lead" in user.picture() and "may be as good" in user.picture()
        table = user.app.screen.query_one(Results)
        assert table.row_count == len({row.method for row in table.figures})
        assert "ppl" not in user.picture()
        await user.send("oa")
        assert table.row_count == len(table.figures)
        assert "ppl" in user.picture()


async def test_the_column_under_the_cursor_and_the_keys_are_explained(tmp_path):
    async with finished_benchmark(tmp_path) as user:
        assert "among the first 3" in user.picture()
        await user.send("<right>")
        assert "among the first 3" not in user.picture()
        await user.send("<f1>")
        assert "Cancel the run" in user.picture()
        await user.send("<escape><ctrl+p>")
        await user.send("second model")
        await shows(user, "Compare with a second model")


async def test_results_outlive_leaving_and_can_be_saved(tmp_path):
    async with finished_benchmark(tmp_path) as user:
        figures = user.app.screen.query_one(Results).figures
        await user.type("<escape>", " pie", "<f9>")
        assert user.app.screen.query_one(Results).figures == figures
        await user.type("x", "<enter>")
        with Path("benchmark.csv").open() as saved:
            assert len(list(csv.DictReader(saved))) == len(figures)


async def test_the_footer_fits_80_columns_on_every_tab(tmp_path):
    async with finished_benchmark(tmp_path, size=(80, 24)) as user:
        for tab in "1234":
            await user.send(tab)
            await user.pilot.pause()
            footer = user.picture().splitlines()[-1]
            assert all(word in footer for word in ("Back", "Save", "palette")), footer
            assert ("Turn" in footer) == (tab == "3")


async def test_a_test_slice_is_offered_only_if_there_is_one(tmp_path):
    async with finished_benchmark(tmp_path) as user:
        await user.send("t")
        assert "Open document" in user.picture() and "Test slice" not in user.picture()
    async with editing() as user:
        await user.type("<f9>", "t")
        await shows(user, "Test slice")
