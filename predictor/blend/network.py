"""The fitted ranker: a linear term plus two small hidden layers."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.errors import ModelError
from ngram_tui.predictor.blend.layout import Layout

WEIGHTS = Path(__file__).with_name("weights")


class Network(NamedTuple):
    linear: Floats
    first: Floats
    from_facts: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    output: Floats

    def layers(self, features: Floats, bias: Floats) -> tuple[Floats, Floats, Floats]:
        """The candidates' scores, and both hidden layers."""
        first = np.maximum(features @ self.first + bias, 0)
        second = np.maximum(first @ self.second + self.second_bias, 0)
        return features @ self.linear + second @ self.output, first, second

    def bias(self, facts: Floats) -> Floats:
        return facts @ self.from_facts + self.first_bias

    def scores(self, features: Floats, facts: Floats) -> Floats:
        """From (..., candidates, features) to a score for each candidate."""
        return self.layers(features, self.bias(facts))[0]

    def save(self, path: Path, layout: Layout, without: Sequence[str] = ()) -> None:
        """Save each row of weights with its feature's name, but for the sources in `without`."""
        features, facts = (
            np.array([_source_of(name) not in without for name in names])
            for names in (layout.features, layout.facts)
        )
        kept = self._replace(
            linear=self.linear[features],
            first=self.first[features],
            from_facts=self.from_facts[facts],
        )
        names = np.array(layout.features)[features], np.array(layout.facts)[facts]
        np.savez(path, features=names[0], facts=names[1], **kept._asdict())

    @classmethod
    def load(cls, path: Path, layout: Layout) -> "Network":
        """A source that the weights have never met gets no say. Any other difference is refused."""
        with np.load(path) as file:
            arrays = dict(file)
        features, facts = arrays.pop("features").tolist(), arrays.pop("facts").tolist()
        fitted = {*features, *facts}
        sources = set(map(_source_of, fitted))
        wanted = {name for name in layout.features + layout.facts if _source_of(name) in sources}
        if differing := sorted(fitted ^ wanted):
            raise ModelError(
                f"{path}: the weights and the sources disagree about “{differing[0]}”. "
                "Fit them again with `python -m scripts.fit_blend`."
            )
        for name in ("linear", "first"):
            arrays[name] = _arranged(arrays[name], features, layout.features)
        arrays["from_facts"] = _arranged(arrays["from_facts"], facts, layout.facts)
        return cls(**arrays)


def _source_of(name: str) -> str:
    return name.partition(":")[0]


def _arranged(rows: Floats, names: list[str], wanted: list[str]) -> Floats:
    arranged = np.zeros((len(wanted), *rows.shape[1:]), rows.dtype)
    arranged[list(map(wanted.index, names))] = rows
    return arranged


def softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)
