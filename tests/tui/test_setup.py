"""The empty page and the set-up, through the real app."""

import bz2
from pathlib import Path

import pytest

from ngram_tui.predictor.neural import installation
from ngram_tui.storage.files.settings import Settings
from tests.driver import editing, until
from tests.trainer.test_sentences import export, served  # noqa: F401

SETUP = "<escape><escape>i"


async def test_the_empty_page_leads_to_the_set_up_and_gives_way_to_the_first_letter():
    async with editing(size=(80, 24)) as user:
        await until(lambda: "once you have begun a line" in user.picture())
        await user.click_on("Esc Esc i")
        assert "How do you type?" in user.picture()
        await user.send("<escape>a")
        assert user.text == "a" and "Esc Esc i" not in user.picture()


@pytest.mark.parametrize(
    ("keys", "chosen"),
    [
        ("1", (False, "auto", 0)),
        ("2", (True, "auto", 0)),
        ("3", (True, "tremor", 150)),
        ("<up>", (False, "spelling", 0)),
        ("", (False, "shorthand", 5)),
    ],
)
async def test_each_way_of_typing_is_in_force_at_once_and_lasts(keys, chosen):
    Settings.store(typing="shorthand", bounce=5)
    async with editing(size=(80, 24)) as user:
        await user.screen.run_command("setup")
        await user.type("", f"{keys}<enter>")
        for settings in user.session.settings, Settings.load():
            assert (settings.fewest_keys, settings.typing, settings.bounce) == chosen
        assert not keys or user.session.predictor.options.typing == chosen[1]
        picture = user.picture()
        assert any(key in picture for key in ("Alt+", "^S", "F1")) != chosen[0]
        assert ("1 to 9" in picture, " q quit" in picture) == (chosen[0], chosen[0])


async def test_cancelling_changes_nothing():
    async with editing() as user:
        await user.send(f"{SETUP}3tc<escape>")
        assert user.session.settings == Settings.load() == Settings()


async def test_six_plain_presses_lead_to_the_best_set_up(scripted, monkeypatch):
    monkeypatch.setattr(installation, "PUBLISHED", (str(scripted / "tiny"),))
    async with editing(size=(80, 24)) as user:
        await user.send(f"{SETUP}3t")
        assert "Downloads 270 MB" in user.picture() and not installation.is_installed()
        await user.send("<enter>")
        await until(lambda: "blend+neural" in user.picture())
        assert user.session.predictor.options.typing == "tremor"


async def test_a_language_with_its_sentences(served):  # noqa: F811
    served.write_bytes(bz2.compress(export()))
    async with editing(size=(80, 24)) as user:
        await user.type(f"{SETUP}l", "icel<enter>", "s")
        assert "tatoeba.org" in user.picture()
        await user.send("<enter>")
        await until(lambda: any("80 sentences" in each for each in user.notices))
        await user.send("Hún drekkur ")
        assert (user.offer.chosen.word, Settings.load().language) == ("kaffi", "is")


async def test_british_english():
    async with editing(size=(80, 24)) as user:
        await user.type(f"{SETUP}l", "brit<enter>")
        assert "British English" in user.picture()
        await user.send("<enter>")
        await until(lambda: Settings.load().language == "en-GB")
        await user.send("my fav")
        assert user.offer.chosen.word == "favourite"


async def test_a_folder_and_high_contrast():
    Path("old").mkdir()
    Path("old/a.txt").write_text("My Frobisham broke.\n\nPass me the other Frobisham.\n")
    async with editing() as user:
        await user.type(f"{SETUP}f", "old<enter>")
        await user.click_on("High contrast")
        await user.send("<enter>")
        user.settle()
        await user.send("A Frobi")
        assert user.offer.chosen.word == "Frobisham"
        assert user.app.theme == Settings.load().theme == "ngram-contrast"
