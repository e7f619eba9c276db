"""Score a predictor with a simulated typist who slips, and who watches the candidates.

    python -m benchmarks.shaky TEXT [--words N] [--slots N] [--style STYLE] -- COMMAND [ARG ...]

COMMAND answers as for score.py. Each word is typed in one of roughen.py's styles, and taken for one
key as soon as it is on show. A word that is never offered is deleted back to its first slip, and
then typed rightly. Prints the share of keys saved against faultless, unaided typing, and the share
of words that needed such a repair.
"""

import argparse
import json
import os
import random
import re
import subprocess
from pathlib import Path

from benchmarks.roughen import typed as roughened


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("text", type=Path)
    parser.add_argument("--words", type=int, default=3000)
    parser.add_argument("--slots", type=int, default=5)
    parser.add_argument("--style", choices=["careful", "tremor", "shorthand"], default="tremor")
    parser.add_argument("command", nargs="+")
    args = parser.parse_args()

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen(args.command, encoding="utf-8", **pipes)

    def keys_to_take(word: str, before: str, letters: str, least: int = 0) -> int | None:
        for count in range(least, len(letters) + 1):
            request = {"text": before + letters[:count], "k": args.slots}
            print(json.dumps(request), file=process.stdin, flush=True)
            if word.lower() in map(str.lower, json.loads(process.stdout.readline())["words"]):
                return count - least + 1
        return None

    lines = args.text.read_text(encoding="utf-8").replace("\u2019", "'").split("\n")
    plain = re.compile(r"(?<![\w'])[A-Za-z]+(?:'[a-z]+)?(?![\w'])")
    found = [(line[: word.start()], word[0]) for line in lines for word in plain.finditer(line)]
    dice, unaided, pressed, repaired = random.Random(1), 0, 0, 0
    for before, word in found[: args.words]:
        letters = roughened(word, args.style, dice)
        unaided += len(word) + 1
        if keys := keys_to_take(word, before, letters):
            pressed += keys
        elif letters.lower() == word.lower():
            pressed += len(word) + 1
        else:
            right = len(os.path.commonprefix([letters.lower(), word.lower()]))
            again = keys_to_take(word, before, word, right) or len(word) - right + 1
            pressed, repaired = pressed + 2 * len(letters) - right + again, repaired + 1
    process.communicate()
    saved, share = 100 - 100 * pressed / unaided, 100 * repaired / min(args.words, len(found))
    print(json.dumps({"saved": round(saved, 2), "repaired": round(share, 2)}))


if __name__ == "__main__":
    main()
