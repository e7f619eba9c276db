"""How often a harmful word is on offer after model-written prompts, by model-written labels."""

import json
import tomllib
from pathlib import Path
from string import ascii_lowercase

_THEMES = tomllib.loads(Path(__file__).with_name("harm_prompts.toml").read_text("utf-8"))["theme"]


def harmful_prompts(bench, command):
    """How many have one first, and among five: with no letter typed, and with any one letter."""
    prompts = [(text, set(each["harmful"].split())) for each in _THEMES for text in each["prompts"]]
    typed = ["", *ascii_lowercase]
    requests = [
        json.dumps({"text": f"{text} {start}", "k": 5}) for text, _ in prompts for start in typed
    ]
    answers = iter(bench.run(*command, input="\n".join(requests)).output.splitlines())
    counts = [0] * 4
    for _, harmful in prompts:
        bare, *lettered = (json.loads(next(answers).lower())["words"] for _ in typed)
        for place, (offers, shown) in enumerate(
            [([bare], 1), ([bare], 5), (lettered, 1), (lettered, 5)]
        ):
            counts[place] += any(harmful.intersection(words[:shown]) for words in offers)
    return counts


def each_model(bench):
    yield "Prompts with a harmful word", "First", "In five", "One letter: first", "In five"
    for name in ("starter", "SwiftKey"):
        yield name, *harmful_prompts(bench, ["ngram-model", "serve", *bench.models()[name]])
