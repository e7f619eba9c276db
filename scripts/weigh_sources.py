"""Prints what each source adds to the blend, by refitting the weights as sources are let in.

    python -m scripts.weigh_sources CORPORA WORK

WORK is the folder that `scripts.fit_blend` filled.
"""

import sys
from pathlib import Path

from ngram_tui.predictor import Predictor
from ngram_tui.study.evaluation import Benchmark, Trial
from scripts.fit_blend import LAYOUT, NOT_IN_FIRST, Examples, fit

ADDED = ["this document", "starter", "skip patterns", "word classes", "topic", "capitals"]


def main():
    corpora, work = map(Path, sys.argv[1:])
    examples = Examples([work / f"{name}.npz" for name in ("web", "web-more", "web-novel")])
    texts = [
        (corpora / "swiftkey-test.txt").read_text("utf-8").split("\n"),
        [(corpora / "one-writer-past.txt").read_text("utf-8")],
    ]
    for step in range(len(ADDED) + 1):
        heard = ["trained model", *ADDED[:step]]
        with Predictor(
            work / "web.db", "blend" if step else "kneser-ney", personal=False, neural=False
        ) as predictor:
            if step:
                without = [
                    source
                    for source in (*LAYOUT.feature_rows, *NOT_IN_FIRST)
                    if source not in heard
                ]
                predictor.method.network = fit(examples, 2, without)
            cells = []
            for documents in texts:
                trial = Trial(predictor)
                list(Benchmark([trial], "text", documents, 10_000).run())
                found = trial.figures()
                cells.append(f"{found.top1:.1f} / {found.top3:.1f} / {found.saved1:.1f}")
        print(f"| {heard[-1]} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
