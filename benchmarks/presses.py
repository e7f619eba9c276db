"""Counts the presses that a text takes in a real session: every key, Shift and Alt.

    python -m benchmarks.presses TEXT_FILE [WORDS] [MODEL]
    python -m benchmarks.presses --slipping

The typists are simulated, and are in `typists.py`. In the second form, one who slips writes the
e-mail with the set-up for a tremor.
"""

import sys
from contextlib import closing
from itertools import accumulate
from pathlib import Path
from statistics import mean

from benchmarks.typists import SlippingTypist, Typist, unaided
from ngram_tui.editing.session import Session
from ngram_tui.editing.ways_of_typing import TREMOR
from ngram_tui.predictor import Predictor
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import TextFile

EMAIL = Path(__file__).with_name("email.txt")
_SEEDS = 10
_PATIENCE = {"At once": 0, "Two letters later": 2}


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


def slipping_presses(text, patience, seeds=_SEEDS):
    """One count for each seed, with the set-up for a tremor. Each run starts on an empty page."""
    settings, counts = Settings(**TREMOR.settings), []
    with Predictor(personal=False, typing=settings.typing) as predictor:
        for seed in range(seeds):
            with closing(Session(predictor.with_options(), settings, is_private=True)) as session:
                session.open(TextFile(), "")
                counts.append(SlippingTypist(session, text, seed, patience).run())
    return counts


def _summary(counts):
    return f"{mean(counts):.0f} ({min(counts)} to {max(counts)})"


def with_slips(bench):
    yield "A slip is repaired", "N-grams", "With the transformer"
    text, seeds = EMAIL.read_text("utf-8").rstrip("\n"), bench.size(_SEEDS, 1)
    for title, patience in _PATIENCE.items():
        cells = [_summary(slipping_presses(text, patience, seeds))]
        with bench.optional(), bench.with_transformer():
            cells.append(_summary(slipping_presses(text, patience, seeds)))
        yield title, *cells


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
    for title, patience in _PATIENCE.items():
        counts = slipping_presses(EMAIL.read_text("utf-8").rstrip("\n"), patience)
        print(f"{title}: {_summary(counts)}")
elif __name__ == "__main__":
    text = Path(sys.argv[1]).read_text("utf-8")
    chosen = first_words(text, int(sys.argv[2])) if sys.argv[2:] else [text.rstrip("\n")]
    print(presses(chosen, *sys.argv[3:]), "of", sum(map(unaided, chosen)))
