"""Counts the words of conversation, and those that begin a reply, for the starter.

    python -m scripts.fit_replies CORPORA

CORPORA holds `dialogues/train.tsv`. Only single common words and their shares are kept.
"""

import json
import sys
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from ngram_tui.predictor.contributors.replies import TABLES, kind_of
from ngram_tui.text.tokens import is_word, split
from scripts.provenance import CREDITS

DIALOGUES, HELD_OUT, LEAST_COUNT = "dialogues/train.tsv", 150, 3


def main():
    lines = (Path(sys.argv[1]) / DIALOGUES).read_text("utf-8").splitlines()[:-HELD_OUT]
    counts, commas = defaultdict(Counter), Counter()
    for line in lines:
        for turn, reply in pairwise(line.split("\t")):
            first, *rest = split(reply.lower())
            counts[kind_of(turn)][first] += 1
            commas[first] += rest[:1] == [","]
    overall = sum(counts.values(), Counter())
    openings = {
        kind: {
            word: [round(count / seen.total(), 4), round(commas[word] / (overall[word] + 1), 2)]
            for word, count in seen.most_common()
            if count >= LEAST_COUNT and is_word(word)
        }
        for kind, seen in sorted(counts.items())
    }
    used = Counter(filter(is_word, split(" ".join(lines).lower())))
    common = {word: count for word, count in sorted(used.items()) if count >= LEAST_COUNT}
    tables = {"words": used.total(), "counts": common, "openings": openings}
    facts = {"script": "scripts.fit_replies", "credit": CREDITS[DIALOGUES], "dialogues": len(lines)}
    TABLES.resolve().write_text(json.dumps(facts | tables) + "\n")


if __name__ == "__main__":
    main()
