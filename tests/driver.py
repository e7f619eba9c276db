"""Drives the real app with key events."""

import asyncio
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from textual import _wait, events
from textual.keys import _character_to_key

from ngram_tui.editing.session import Session
from ngram_tui.predictor import Predictor, Resources
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import TextFile, load
from ngram_tui.tui.app import NgramApp

# After each burst of keys, Textual's pilot waits until the app has been idle for this long. Its own
# 20 ms would be most of a test's time.
_wait.SLEEP_GRANULARITY = 0.004


async def until(condition, seconds_between=0.005):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(seconds_between)


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app, self.screen = pilot, pilot.app, pilot.app.writing
        self.session = self.app.session

    async def send(self, keys):
        """Send text and <named> keys as one burst, as a fast terminal delivers them."""
        for place, part in enumerate(keys.replace("<", ">").split(">")):
            named = [(part, {"tab": "\t", "enter": "\r"}.get(part))]
            for key, character in named if place % 2 else [(_character_to_key(c), c) for c in part]:
                self.app.post_message(events.Key(key, character))
        await self.pilot.pause()

    async def type(self, *bursts):
        for keys in bursts:
            await self.send(keys)

    async def click_on(self, text):
        """Click the last place where the screen shows a text."""
        rows = self.picture().split("\n")
        y = max(y for y, row in enumerate(rows) if text in row)
        await self.pilot.click(offset=(rows[y].index(text), y))
        await self.pilot.pause()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()

    @property
    def offer(self):
        return self.session.offer

    @property
    def text(self):
        return self.session.buffer.raw

    @property
    def notices(self):
        return [notice.message for notice in self.app._notifications]

    @property
    def question(self):
        """What the open dialog asks, however the screen has wrapped it."""
        return str(self.app.screen.query("Label").first().content)

    def rows(self, widget):
        return [widget.render_line(y).text.rstrip() for y in range(widget.size.height)]

    def picture(self):
        """All that the terminal shows, without colours."""
        return "\n".join(
            strip.text.rstrip() for strip in self.app.screen._compositor.render_strips()
        )

    def settle(self):
        """Wait for the recovery copy and for learning."""
        self.session.draft.settle()


@asynccontextmanager
async def editing(
    file=None,
    model=None,
    method=None,
    size=(120, 40),
    private=False,
    encoding="utf-8",
    toasts=False,
):
    opened = load(Path(file), encoding) if file else (TextFile(), "")
    with Resources(waits=False) as resources:
        session = Session(Predictor(model, method, resources=resources), Settings.load(), private)
        async with NgramApp(session, opened).run_test(size=size, notifications=toasts) as pilot:
            await pilot.pause()
            yield Driver(pilot)


@contextmanager
def headless(file=None, model=None, private=False):
    with Resources(waits=False) as resources:
        predictor = Predictor(model, resources=resources)
        with closing(Session(predictor, Settings.load(), private)) as session:
            session.open(*(load(Path(file)) if file else (TextFile(), "")), is_start=True)
            yield session
