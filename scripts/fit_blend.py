"""Fits the weights that the blend ships with.

    python -m scripts.fit_blend CORPORA WORK

CORPORA is the folder that docs/figures.md describes. Models and gathered examples are kept in
WORK; empty it after changing the trainer or any feature.
"""

import argparse
import multiprocessing
import os
from functools import partial
from pathlib import Path

import numpy as np

from ngram_tui.predictor.blend.network import WEIGHTS_FILE, Network
from ngram_tui.predictor.blend.situation import FEATURES, ROWS
from scripts.blend_examples import gather, scenarios

HIDDEN = (96, 32)
BATCH, RATE, DECAY = 256, 4e-3, 0.02
CHECKED_SHARE = 0.05


class Examples:
    """Candidates of all examples in one table. The end of each scenario is kept for checking."""

    def __init__(self, paths):
        parts = [dict(np.load(path)) for path in paths]
        self.features, self.sizes, self.truths, self.typed = (
            np.concatenate([part.pop(name) for part in parts])
            for name in ("features", "sizes", "truths", "typed")
        )
        self.starts = np.cumsum(self.sizes) - self.sizes
        counts = [len(np.load(path)["sizes"]) for path in paths]
        ends = np.cumsum(counts)
        self.checked = {
            path.stem: np.arange(end - int(count * CHECKED_SHARE), end)
            for path, count, end in zip(paths, counts, ends, strict=True)
        }
        self.fitted = np.setdiff1d(np.arange(ends[-1]), np.concatenate([*self.checked.values()]))

    def batch(self, chosen):
        """The candidates' features, each example's first row, and the rows of the true words."""
        sizes = self.sizes[chosen]
        starts = np.cumsum(sizes) - sizes
        rows = np.arange(sizes.sum()) + np.repeat(self.starts[chosen] - starts, sizes)
        return self.features[rows].astype(np.float32), starts, starts + self.truths[chosen]


def forward(network, features, starts):
    first, second = network.hidden(features)
    scores = features @ network.linear + second @ network.output
    sizes = np.diff(starts, append=len(scores))
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    return odds / np.repeat(np.add.reduceat(odds, starts), sizes), first, second


def gradients(network, features, starts, truths):
    """Of the mean cross-entropy, in the order of the network's fields."""
    error, first, second = forward(network, features, starts)
    error[truths] -= 1
    error /= len(starts)
    at_second = np.outer(error, network.output) * (second > 0)
    at_first = (at_second @ network.second.T) * (first > 0)
    return [
        error @ features,
        features.T @ at_first,
        at_first.sum(axis=0),
        first.T @ at_second,
        at_second.sum(axis=0),
        error @ second,
    ]


def fit(examples, epochs, without=()):
    """AdamW on standardised features. Sources named in `without` get no say."""
    random = np.random.default_rng(0)
    sample = examples.batch(examples.fitted[::50])[0]
    mean, scale = sample.mean(axis=0), 1 / (sample.std(axis=0) + 0.1)
    for source in without:
        scale[ROWS[source]] = 0
    shapes = [FEATURES, (FEATURES, HIDDEN[0]), HIDDEN[0], HIDDEN, HIDDEN[1], HIDDEN[1]]
    network = Network(*(0.08 * random.standard_normal(shape, np.float32) for shape in shapes))
    network.linear[:] = 0
    network.linear[ROWS["starter"].start] = 2
    momenta, energies = ([np.zeros_like(weights) for weights in network] for _ in range(2))
    order = np.concatenate([random.permutation(examples.fitted) for _ in range(epochs)])
    steps = len(order) // BATCH
    for step in range(1, steps + 1):
        features, starts, truths = examples.batch(order[(step - 1) * BATCH : step * BATCH])
        features -= mean
        features *= scale
        rate = RATE * min(step / 200, 1 - step / steps)
        found = gradients(network, features, starts, truths)
        for weights, gradient, momentum, energy in zip(
            network, found, momenta, energies, strict=True
        ):
            momentum += 0.1 * (gradient - momentum)
            energy += 0.01 * (gradient * gradient - energy)
            weights -= rate * (momentum / (np.sqrt(energy) + 1e-8) + DECAY * weights)
    # Folding the standardisation into the weights saves doing it at every key.
    first = network.first * scale[:, None]
    return network._replace(
        linear=network.linear * scale, first=first, first_bias=network.first_bias - mean @ first
    )


def print_check(network, examples):
    print(f"{'scenario':16}{'examples':>9}{'loss':>8}{'first':>8}")
    for name, chosen in examples.checked.items():
        features, starts, truths = examples.batch(chosen)
        shares = forward(network, features, starts)[0]
        is_first = shares[truths] == np.maximum.reduceat(shares, starts)
        print(
            f"{name:16}{len(chosen):9}{-np.log(shares[truths]).mean():8.3f}{is_first.mean():8.1%}"
        )


def load_examples(corpora, work):
    work.mkdir(exist_ok=True)
    os.environ["NGRAM_HOME"] = str(work / "home")
    wanted = scenarios(corpora, work)
    # A fresh process for each, since each has its own home folder.
    with multiprocessing.get_context("spawn").Pool(maxtasksperchild=1) as pool:
        return Examples(pool.map(partial(gather, work=work), wanted, chunksize=1))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--epochs", type=int, default=6)
    arguments = parser.parse_args()
    examples = load_examples(arguments.corpora, arguments.work)
    network = fit(examples, arguments.epochs)
    print_check(network, examples)
    np.savez(WEIGHTS_FILE, **network._asdict())


if __name__ == "__main__":
    main()
