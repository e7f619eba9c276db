"""Fits the weights that the blend ships with.

    python -m scripts.fit_blend CORPORA WORK [--transformer]

CORPORA is a folder that `scripts.make_corpora` has filled. Models and gathered examples are kept in
WORK, so empty it after changing the corpora, the trainer or any feature. `--transformer` fits the
second network, with the installed transformer. Do that again whenever the first has changed.
A JSON file beside the weights records what they were fitted on.
"""

import argparse
import multiprocessing
import os
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ngram_tui.predictor.blend.layout import FIRST_RANKING, PRIOR, Layout
from ngram_tui.predictor.blend.network import WEIGHTS, Network
from ngram_tui.predictor.blend.sources import SOURCES
from ngram_tui.predictor.neural.installation import checked_manifest
from ngram_tui.storage.files import locations
from scripts import provenance
from scripts.blend_examples import ALL_FILES, ENGLISH_FILES, gather, scenarios, with_transformer

LAYOUT = Layout(SOURCES)
FEATURES, FACTS = len(LAYOUT.features), len(LAYOUT.facts)
HIDDEN, STUDENT_HIDDEN, SECOND_HIDDEN = (96, 32), (128, 32), (48, 16)
TEACHERS = 4
NOT_IN_FIRST = ("transformer", "first ranking")
BATCH, RATE, DECAY = 256, 4e-3, 0.02
CHECKED_SHARE = 0.05


class Batch(NamedTuple):
    features: np.ndarray  # a row for each candidate
    facts: np.ndarray  # a row for each example; the next three have an entry for each
    starts: np.ndarray
    sizes: np.ndarray
    truths: np.ndarray
    rows: np.ndarray  # the candidates' rows in the table of all examples


class Examples:
    """Candidates of all examples in one table. The end of each scenario is kept for checking."""

    def __init__(self, paths):
        parts = [dict(np.load(path)) for path in paths]
        self.features, self.sizes, self.truths, self.facts = (
            np.concatenate([part.pop(name) for part in parts])
            for name in ("features", "sizes", "truths", "facts")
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
        sizes = self.sizes[chosen]
        starts = np.cumsum(sizes) - sizes
        rows = np.arange(sizes.sum()) + np.repeat(self.starts[chosen] - starts, sizes)
        features = self.features[rows].astype(np.float32)
        truths = starts + self.truths[chosen]
        return Batch(features, self.facts[chosen], starts, sizes, truths, rows)


def forward(network, batch):
    starts, sizes = batch.starts, batch.sizes
    bias = network.bias(batch.facts).repeat(sizes, axis=0)
    scores, first, second = network.layers(batch.features, bias)
    odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
    return odds / np.add.reduceat(odds, starts).repeat(sizes), first, second


def gradients(network, batch, wanted=None):
    """The gradients of the mean cross-entropy against the true words, or the `wanted` shares."""
    error, first, second = forward(network, batch)
    if wanted is None:
        error[batch.truths] -= 1
    else:
        error -= wanted
    error /= len(batch.starts)
    at_second = np.outer(error, network.output) * (second > 0)
    at_first = (at_second @ network.second.T) * (first > 0)
    at_bias = np.add.reduceat(at_first, batch.starts)
    return Network(
        error @ batch.features,
        batch.features.T @ at_first,
        batch.facts.T @ at_bias,
        at_bias.sum(axis=0),
        first.T @ at_second,
        at_second.sum(axis=0),
        error @ second,
    )


def fit(
    examples, epochs, without=NOT_IN_FIRST, hidden=HIDDEN, trusted=(0, PRIOR), seed=1, wanted=None
):
    """AdamW on standardised features. Sources named in `without` get no say.

    The ranking starts as the sum of the `trusted` features. `wanted` has each candidate's share.
    """
    random = np.random.default_rng(seed)
    sample = examples.batch(examples.fitted[::50])
    means = [table.mean(axis=0) for table in sample[:2]]
    scales = [1 / (table.std(axis=0) + 0.1) for table in sample[:2]]
    for scale, names in zip(scales, (LAYOUT.features, LAYOUT.facts), strict=True):
        scale[[name.partition(":")[0] in without for name in names]] = 0
    wide, narrow = hidden
    shapes = [FEATURES, (FEATURES, wide), (FACTS, wide), wide, hidden, narrow, narrow]
    network = Network(*(0.08 * random.standard_normal(shape, np.float32) for shape in shapes))
    network.linear[:] = 0
    network.linear[list(trusted)] = 1
    momenta, energies = ([np.zeros_like(weights) for weights in network] for _ in range(2))
    order = np.concatenate([random.permutation(examples.fitted) for _ in range(epochs)])
    steps = len(order) // BATCH
    for step in range(1, steps + 1):
        batch = examples.batch(order[(step - 1) * BATCH : step * BATCH])
        for table, mean, scale in zip(batch, means, scales, strict=False):
            table -= mean
            table *= scale
        rate = RATE * min(step / 200, 1 - step / steps)
        found = gradients(network, batch, None if wanted is None else wanted[batch.rows])
        for weights, gradient, momentum, energy in zip(
            network, found, momenta, energies, strict=True
        ):
            momentum += 0.1 * (gradient - momentum)
            energy += 0.01 * (gradient * gradient - energy)
            weights -= rate * (momentum / (np.sqrt(energy) + 1e-8) + DECAY * weights)
    # Folding the standardisation into the weights saves doing it at every key.
    first, from_facts = network.first * scales[0][:, None], network.from_facts * scales[1][:, None]
    return network._replace(
        linear=network.linear * scales[0],
        first=first,
        from_facts=from_facts,
        first_bias=network.first_bias - means[0] @ first - means[1] @ from_facts,
    )


def mean_shares(networks, examples):
    parts = np.array_split(np.arange(len(examples.sizes)), 1 + len(examples.sizes) // BATCH)
    return np.concatenate(
        [
            np.mean([forward(network, batch)[0] for network in networks], axis=0)
            for batch in map(examples.batch, parts)
        ]
    )


def distilled(examples, epochs):
    """Fit one network to the mean of several fits, which averages out their random errors."""
    teachers = [fit(examples, epochs, seed=seed) for seed in range(1, TEACHERS + 1)]
    return fit(examples, epochs, hidden=STUDENT_HIDDEN, wanted=mean_shares(teachers, examples))


def print_check(network, examples):
    print(f"{'scenario':16}{'examples':>9}{'loss':>8}{'first':>8}")
    for name, chosen in examples.checked.items():
        batch = examples.batch(chosen)
        shares = forward(network, batch)[0]
        is_first = shares[batch.truths] == np.maximum.reduceat(shares, batch.starts)
        loss = -np.log(shares[batch.truths]).mean()
        print(f"{name:16}{len(chosen):9}{loss:8.3f}{is_first.mean():8.1%}")


def load_examples(corpora, work, is_second):
    transformer = locations.transformer().resolve() if is_second else None
    work.mkdir(exist_ok=True)
    os.environ["NGRAM_HOME"] = str(work / "home")
    wanted = scenarios(corpora, work)
    groups = with_transformer(wanted) if is_second else [[each] for each in wanted]
    # Each group needs a fresh process for its own home folder. The transformer uses every core.
    with multiprocessing.get_context("spawn").Pool(
        1 if is_second else None, maxtasksperchild=1
    ) as pool:
        found = pool.map(partial(gather, work=work, transformer=transformer), groups, chunksize=1)
    return Examples([path for paths in found for path in paths])


def record(corpora, transformer, **facts):
    """Store what the first network was fitted on, or the second, if a transformer is named."""
    facts["also fitted on"] = "The built-in starters, and the demo model of Python's help topics."
    first = WEIGHTS / "counts.npz"
    if transformer:
        facts |= {"transformer": transformer, "first network": provenance.sha256(first)}
        provenance.record(WEIGHTS / "transformer.npz", corpora, ENGLISH_FILES, **facts)
    else:
        provenance.record(first, corpora, ALL_FILES, **facts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--transformer", action="store_true")
    parser.add_argument("--epochs", type=int)
    arguments = parser.parse_args()
    transformer = checked_manifest(locations.transformer()).name if arguments.transformer else ""
    epochs = arguments.epochs or (3 if transformer else 8)
    examples = load_examples(arguments.corpora, arguments.work, arguments.transformer)
    if arguments.transformer:
        trusted = FIRST_RANKING, LAYOUT.features.index("transformer: log probability")
        network = fit(examples, epochs, (), SECOND_HIDDEN, trusted)
        network.save(WEIGHTS / "transformer.npz", LAYOUT)
    else:
        network = distilled(examples, epochs)
        network.save(WEIGHTS / "counts.npz", LAYOUT, NOT_IN_FIRST)
    record(arguments.corpora, transformer, script="scripts.fit_blend", epochs=epochs)
    print_check(network, examples)


if __name__ == "__main__":
    main()
