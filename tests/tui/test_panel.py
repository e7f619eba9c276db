import re

import pytest

from ngram_tui.storage.files.settings import Settings
from tests.driver import editing
from tests.helpers import train_on

TEXT = "the sun goes down\n" * 2 + "it goes on\nlife goes on\nhe goes on\n"


@pytest.fixture
def sun(tmp_path):
    return train_on(tmp_path / "sun.db", TEXT, plain=True, order=4)


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
async def test_the_path_marks_the_order_that_answered_with_its_counts(sun, size):
    async with editing(model=sun, size=size) as user:
        await user.send("it sun goes d")
        picture = user.picture()
        assert re.search("○ 4-gram +it sun goes", picture)
        assert re.search("▶ 3-gram +sun goes", picture)
        assert "1 of 1" in picture and "history unseen" in picture
        assert all(key in picture.splitlines()[-1] for key in ("Esc Esc", "^S", "^Q", "F1"))


async def test_the_orders_are_seen_to_disagree(sun):
    async with editing(model=sun, size=(120, 40)) as user:
        await user.send("the sun goes <alt+v>")
        assert re.search("4-gram the sun goes +→ down", user.picture())
        assert re.search("2-gram goes +→ on", user.picture())


async def test_one_key_derives_the_discount_and_the_backoff_weight(sun):
    async with editing(model=sun, size=(120, 40)) as user:
        await user.send("the sun goes <alt+a>")
        assert "discount" in user.picture() and "backoff weight γ" in user.picture()
        await user.send("<escape>")
        assert user.text == "the sun goes "


@pytest.mark.parametrize(("size", "width"), [((80, 24), 79), ((99, 24), 98), ((120, 40), 63)])
async def test_the_starter_shows_each_order_and_the_strip_is_not_repeated(size, width):
    async with editing(size=size) as user:
        await user.send("Thank you very mu")
        panel = "\n".join(user.rows(user.screen.panel))
        shown = [float(each) for each in re.findall(r"gives ([\d.]+)%", panel)]
        steps = user.offer.chosen.explanation.steps
        assert shown == pytest.approx([100 * step.probability for step in steps], rel=0.05)
        assert len(shown) == 3 and user.offer.slots[1].word not in panel
        assert user.screen.editor.size.width == width


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
async def test_without_the_strip_the_panel_lists_the_candidates_to_click(size):
    Settings.store(strip=False)
    async with editing(size=size) as user:
        await user.send("We wal")
        third = user.offer.slots[2].word
        await user.click_on("Alt+3")
        assert user.text == f"We {third} "
