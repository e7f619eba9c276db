"""The answers to the set-up's question, "How do you type?", each with its settings."""

from typing import Any, NamedTuple

from ngram_tui.storage.files.settings import Settings

_BOUNCE = 150  # milliseconds


class WayOfTyping(NamedTuple):
    title: str
    gist: str
    settings: dict[str, Any]


def _way(title: str, gist: str, **settings: object) -> WayOfTyping:
    return WayOfTyping(
        title, gist, {"fewest_keys": False, "typing": "auto", "bounce": 0} | settings
    )


USUAL = _way("As usual", "Suggestions wait until you want one")
EFFORT = _way("With effort", "Fewest keys: capitals and spaces are free", fewest_keys=True)
TREMOR = _way(
    "With a tremor",
    "Fewest keys, and slips are forgiven",
    fewest_keys=True,
    typing="tremor",
    bounce=_BOUNCE,
)
SPELLING = _way("With uncertain spelling", "Words are found by their sound", typing="spelling")
WAYS = (USUAL, EFFORT, TREMOR, SPELLING)


def nearest_way(settings: Settings) -> WayOfTyping:
    by_style = {"tremor": TREMOR, "spelling": SPELLING}
    return by_style.get(settings.typing, EFFORT if settings.fewest_keys else USUAL)
