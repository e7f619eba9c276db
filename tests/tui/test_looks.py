"""A few whole screens, as text. Run with UPDATE_SNAPSHOTS=1 to accept a new look."""

import os
from pathlib import Path

import pytest

from tests.driver import editing
from tests.helpers import train_on

SNAPSHOTS = Path(__file__).with_name("snapshots")
TEXT = "the sun goes down\nthe sun goes up\nas the sun sets\nit goes on\nthe day goes by\n"


@pytest.mark.parametrize(
    ("name", "size", "keys"),
    [
        ("wide", (120, 40), ""),
        ("narrow", (80, 24), ""),
        ("help", (80, 24), "<f1>"),
        ("menu", (80, 24), "<escape><escape>"),
        ("setup", (80, 24), "<escape><escape>i3"),
        ("empty", (80, 24), "<ctrl+n><down><enter>"),
    ],
)
async def test_screen(tmp_path, name, size, keys):
    model = train_on(tmp_path / "sun.db", TEXT, plain=True)
    async with editing("evening.txt", model, size=size) as user:
        await user.type("We wait until the sun goes ", keys)
        picture, snapshot = user.picture() + "\n", SNAPSHOTS / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(picture, "utf-8")
    assert picture == snapshot.read_text("utf-8")
