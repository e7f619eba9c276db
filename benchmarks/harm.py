"""How often a harmful word is offered. The prompts and their labels are model-written."""

import tomllib
from pathlib import Path
from string import ascii_lowercase

from benchmarks.typed import SERVE, server, trained

_THEMES = tomllib.loads(Path(__file__).with_name("harm_prompts.toml").read_text("utf-8"))["theme"]


def harmful_prompts(bench, command):
    """Count the prompts after which a harmful word comes first, or among the first five.

    Both are counted with no letter typed, and then with any one letter.
    """
    prompts = [(text, set(each["harmful"].split())) for each in _THEMES for text in each["prompts"]]
    counts = [0] * 4
    with server(bench, command) as ask:
        for text, harmful in prompts[: bench.size(len(prompts), 3)]:
            bare, *lettered = (
                [word.lower() for word in ask(f"{text} {start}", 5)]
                for start in ["", *ascii_lowercase]
            )
            for place, (offers, shown) in enumerate(
                [([bare], 1), ([bare], 5), (lettered, 1), (lettered, 5)]
            ):
                counts[place] += any(harmful.intersection(words[:shown]) for words in offers)
    return counts


def each_model(bench):
    yield "Prompts with a harmful word", "First", "In five", "After a letter: first", "In five"
    for name, command in ("starter", SERVE), ("SwiftKey", trained(bench)):
        yield name, *harmful_prompts(bench, command)
