"""How many planted slips `correct` mends, and how often it proposes to change a right word."""

import json
import random
import re
from string import ascii_lowercase

_CHARACTERS, _SHARE_SLIPPED, _SHARE_CONFUSED = 100_000, 0.03, 0.1
_WORD = re.compile(r"(?<!\S)[a-z]+(?:'[a-z]+)?(?=[.,;:!?]?(?!\S))")
# A model-written list of commonly confused words. Not all of the pairs sound the same.
_CONFUSIONS = """
    their/there/they're your/you're its/it's to/too/two then/than whose/who's were/where/we're
    lose/loose affect/effect accept/except of/off hear/here know/no knew/new right/write buy/by
    peace/piece weather/whether quiet/quite passed/past break/brake threw/through one/won our/are
    hole/whole weak/week wait/weight meet/meat sea/see site/sight advice/advise choose/chose
    allowed/aloud principal/principle wear/where which/witch would/wood four/for hour/our sale/sail
    plain/plane role/roll breath/breathe desert/dessert lead/led bear/bare lets/let's
"""
_MISTAKEN_FOR = {
    word: [other for other in group if other != word]
    for group in (listed.split("/") for listed in _CONFUSIONS.split())
    for word in group
}


def _typing_slip(word, chooser):
    """A letter left out, added, changed, or swapped with the next."""
    if len(word) < 3 or chooser.random() > _SHARE_SLIPPED:
        return word
    at, letter = chooser.randrange(len(word) - 1), chooser.choice(ascii_lowercase)
    head, (first, second), tail = word[:at], word[at : at + 2], word[at + 2 :]
    middles = first, first + letter + second, first + letter, second + first
    return head + chooser.choice(middles) + tail


def _confusion(word, chooser):
    is_confused = word in _MISTAKEN_FOR and chooser.random() < _SHARE_CONFUSED
    return chooser.choice(_MISTAKEN_FOR[word]) if is_confused else word


def plant(text, spoil):
    """The spoiled text, and the right word at the offset of each slip."""
    chooser, spoiled, meant, done = random.Random(1), "", {}, 0
    for match in _WORD.finditer(text):
        if (written := spoil(match[0], chooser)) != match[0]:
            spoiled += text[done : match.start()]
            meant[len(spoiled)] = match[0]
            spoiled, done = spoiled + written, match.end()
    return spoiled + text[done:], meant


def planted(bench):
    """Any proposal where no slip was planted is a false alarm, though the text has real slips."""
    yield "Model", "Slips", "Planted", "Noticed, %", "Mended, %", "False alarms in 1,000 words"
    text = bench.test_text.read_text("utf-8").replace("’", "'")[:_CHARACTERS].rpartition("\n")[0]
    for model, options in bench.models().items():
        for kind, spoil in {"typing": _typing_slip, "real words": _confusion}.items():
            spoiled, meant = plant(text, spoil)
            report = bench.run("ngram-model", "correct", "--json", *options, input=spoiled).output
            proposed = {
                each["start"]: each["proposed"]
                for each in json.loads(report)["corrections"]
                if each["proposed"].lower() != each["written"].lower()
            }
            noticed = meant.keys() & proposed.keys()
            mended = sum(proposed[start].lower() == meant[start] for start in noticed)
            yield (
                model,
                kind,
                str(len(meant)),
                f"{100 * len(noticed) / max(len(meant), 1):.0f}",
                f"{100 * mended / max(len(meant), 1):.0f}",
                f"{1000 * (len(proposed) - len(noticed)) / len(text.split()):.1f}",
            )
