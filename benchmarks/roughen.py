"""Write pairs for mend.py, from the plain sentences of a text. The typists are simulated.

    python -m benchmarks.roughen TEXT STYLE [--lines N] [--seed N]

  careful    the sentence as it is
  tremor     one letter in ten hits a neighbouring key, is doubled, brings a neighbour, or is lost
  shorthand  each vowel after a word's first letter is left out, four times in five

Both rough styles use no capitals and no apostrophes.
"""

import argparse
import math
import random
import re
from pathlib import Path

ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
PLACES = {
    key: (row, column + (0, 0.3, 0.8)[row])
    for row, keys in enumerate(ROWS)
    for column, key in enumerate(keys)
}
NEIGHBOURS = {
    key: [other for other in PLACES if 0 < math.dist(place, PLACES[other]) < 1.3]
    for key, place in PLACES.items()
}
PLAIN = re.compile(r"[A-Z][A-Za-z']*(?:,? [A-Za-z][A-Za-z']*){4,19}[.?!]")


def shaky_press(key: str, dice: random.Random) -> str:
    near = dice.choice(NEIGHBOURS[key])
    return dice.choices([key, near, key * 2, key + near, ""], [90, 6, 2, 1, 1])[0]


def tremor(word: str, dice: random.Random) -> str:
    return "".join(shaky_press(key, dice) for key in word) or word


def shorthand(word: str, dice: random.Random) -> str:
    return word[0] + "".join(key for key in word[1:] if key not in "aeiou" or dice.random() < 0.2)


def typed(sentence: str, style: str, dice: random.Random) -> str:
    if style == "careful":
        return sentence
    rough = {"tremor": tremor, "shorthand": shorthand}[style]
    return re.sub("[a-z]+", lambda word: rough(word[0], dice), sentence.lower().replace("'", ""))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("text", type=Path)
    parser.add_argument("style", choices=["careful", "tremor", "shorthand"])
    parser.add_argument("--lines", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    text = args.text.read_text(encoding="utf-8").replace("\u2019", "'")
    sentences = list(filter(PLAIN.fullmatch, re.split(r"(?<=[.?!]) +|[\n\t]", text)))
    dice = random.Random(args.seed)
    for sentence in dice.sample(sentences, args.lines):
        print(typed(sentence, args.style, dice), sentence, sep="\t")


if __name__ == "__main__":
    main()
