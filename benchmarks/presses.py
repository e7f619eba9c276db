"""Counts the presses that a text takes in a real session: every key, Shift and Alt.

    python -m benchmarks.presses TEXT_FILE [WORDS] [MODEL]
    python -m benchmarks.presses --slipping

The typists are simulated, and are in `typists.py`. The second form has one who slips write the e-mail.
"""

import sys
from contextlib import closing
from itertools import accumulate
from pathlib import Path
from statistics import mean

from benchmarks.typists import SlippingTypist, Typist, unaided
from ngram_tui.editing.session import Session
from ngram_tui.editing.ways_of_typing import EFFORT, TREMOR, USUAL
from ngram_tui.predictor import Predictor
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import TextFile

EMAIL = Path(__file__).with_name("email.txt")
_SEEDS = 10


def presses(documents, model=None, neural=True, personal=False, fewest_keys=True):
    """Write each document from an empty page. If there is a transformer, wait for its answers."""
    predictor = Predictor(model, neural=neural, personal=personal)
    with (
        predictor,
        closing(Session(predictor, Settings(fewest_keys=fewest_keys), is_private=True)) as session,
    ):
        total = 0
        for document in documents:
            session.open(TextFile(), "")
            total += Typist(session, document).run()
    return total


def slipping_presses(text, way, seeds=_SEEDS):
    """One count for each seed. Each run has a new writer, so nothing is learned between them."""
    settings, counts = Settings(**way.settings), []
    with Predictor(personal=False, typing=settings.typing) as predictor:
        for seed in range(seeds):
            with closing(Session(predictor.with_options(), settings, is_private=True)) as session:
                session.open(TextFile(), "")
                counts.append(SlippingTypist(session, text, seed).run())
    return counts


def _summary(counts):
    return f"{mean(counts):.0f} ({min(counts)} to {max(counts)})"


def with_slips(bench):
    yield "Set-up", "N-grams", "With the transformer"
    text, seeds = EMAIL.read_text("utf-8").rstrip("\n"), bench.size(_SEEDS, 1)
    for way in USUAL, EFFORT, TREMOR:
        cells = [_summary(slipping_presses(text, way, seeds))]
        with bench.optional(), bench.with_transformer():
            cells.append(_summary(slipping_presses(text, way, seeds)))
        yield way.title, *cells


def first_words(text, words):
    """The first lines of a text, up to a number of words."""
    lines = text.replace("’", "'").splitlines()
    ends = accumulate(len(line.split()) for line in lines)
    return [line for line, end in zip(lines, ends, strict=True) if end - len(line.split()) < words]


def each_text(bench):
    yield "Presses", "Unaided", "Default keys", "`--fewest-keys`", "With the transformer"
    texts = {
        "`benchmarks/email.txt`": [EMAIL.read_text("utf-8").rstrip("\n")],
        "2,000 words of test text": first_words(
            bench.test_text.read_text("utf-8"), bench.size(2000, 20)
        ),
    }
    for name, documents in texts.items():
        counts = [presses(documents, fewest_keys=False), presses(documents)]
        with bench.optional(), bench.with_transformer():
            counts.append(presses(documents))
        whole = sum(map(unaided, documents))
        yield (
            name,
            f"{whole:,}",
            *(f"{count:,} ({1 - count / whole:.1%} saved)" for count in counts),
        )


if __name__ == "__main__" and sys.argv[1:] == ["--slipping"]:
    print(_summary(slipping_presses(EMAIL.read_text("utf-8").rstrip("\n"), TREMOR)))
elif __name__ == "__main__":
    text = Path(sys.argv[1]).read_text("utf-8")
    chosen = first_words(text, int(sys.argv[2])) if sys.argv[2:] else [text.rstrip("\n")]
    print(presses(chosen, *sys.argv[3:]), "of", sum(map(unaided, chosen)))
