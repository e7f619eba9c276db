"""Score a corrector on lines that were typed roughly.

    python -m benchmarks.mend PAIRS [--lines N] -- COMMAND [ARG ...]

Each line of PAIRS is what was typed, a tab, and what was meant. COMMAND reads the typed lines on
standard input, and prints one JSON object whose "text" is those lines, mended.

Prints one JSON object. Words are compared without their case, and punctuation is ignored.
  wrong_typed   word errors in 100 meant words, as typed. A missing apostrophe is an error
  wrong_mended  the same, after mending
  spoiled       words in 1,000 that were typed rightly and then changed
  lines_right   lines with no error left, in %
"""

import argparse
import json
import re
import subprocess
import time
from difflib import SequenceMatcher
from pathlib import Path


def words(line: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:'[^\W_]+)*", line.replace("\u2019", "'").lower())


def compare(meant: list[str], got: list[str]) -> tuple[int, set[int]]:
    """The number of errors, and the places of the meant words that are right."""
    errors, right = 0, set[int]()
    for tag, start, end, low, high in SequenceMatcher(None, meant, got, False).get_opcodes():
        if tag == "equal":
            right.update(range(start, end))
        else:
            errors += max(end - start, high - low)
    return errors, right


def score(pairs: list[list[str]], mended: list[str]) -> dict[str, float]:
    total = before = after = spoiled = whole = 0
    for (typed, meant), got in zip(pairs, mended, strict=True):
        target = words(meant)
        (typed_errors, was_right), (errors, is_right) = (
            compare(target, words(each)) for each in (typed, got)
        )
        total, before, after = total + len(target), before + typed_errors, after + errors
        spoiled, whole = spoiled + len(was_right - is_right), whole + (not errors)
    return {
        "words": total,
        "wrong_typed": round(100 * before / total, 2),
        "wrong_mended": round(100 * after / total, 2),
        "spoiled": round(1000 * spoiled / total, 1),
        "lines_right": round(100 * whole / len(pairs), 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--lines", type=int, help="use only so many")
    parser.add_argument("command", nargs="+")
    args = parser.parse_args()

    lines = args.pairs.read_text(encoding="utf-8").splitlines()[: args.lines]
    pairs = [line.split("\t") for line in lines]
    typed = "\n".join(pair[0] for pair in pairs)
    began = time.perf_counter()
    done = subprocess.run(args.command, input=typed, stdout=subprocess.PIPE, encoding="utf-8")
    seconds = time.perf_counter() - began
    done.check_returncode()
    result = score(pairs, json.loads(done.stdout)["text"].rstrip("\n").split("\n"))
    print(json.dumps(result | {"ms_a_word": round(1000 * seconds / result["words"], 1)}))


if __name__ == "__main__":
    main()
