import re

import pytest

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
        assert re.search("○ 4-gram it sun goes", picture)
        assert re.search("▶ 3-gram sun goes", picture)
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
