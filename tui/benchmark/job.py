"""One run of the benchmark, without a screen."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ngram_tui.predictor import Predictor, Resources
from ngram_tui.storage.files.decoding import read_text
from ngram_tui.study.evaluation import Benchmark, Figures, test_slice, trials

SLICE, DOCUMENT = "the test slice", "the open document"
_WORDS = 10_000
_SECONDS_BETWEEN_UPDATES = 0.5


class Progress(NamedTuple):
    title: str
    done: float = 0
    benchmark: Benchmark | None = None
    figures: list[Figures] | None = None


@dataclass(frozen=True)
class Job:
    text: str | Path = SLICE
    second_model: Path | None = None
    personal: bool = False
    count_ends: bool = False

    def run(self, model: Path, document: str, is_neural: bool) -> Iterator[Progress | None]:
        """Yield the progress so far, or None at a point where the run may be paused or stopped."""
        with Resources() as resources:
            predictors = [
                Predictor(path, resources=resources, personal=self.personal, neural=is_neural)
                for path in (model, *filter(None, [self.second_model]))
            ]
            if isinstance(self.text, Path):
                documents = read_text(self.text).split("\n")
            else:
                documents = [document] if self.text == DOCUMENT else test_slice(predictors[0])
            wanted = [
                trial for each in predictors for trial in trials(each, count_ends=self.count_ends)
            ]
            benchmark = Benchmark(wanted, str(self.text), documents, _WORDS, self.count_ends)
            models = " and ".join(each.model.file.path.name for each in predictors)
            extras = ", with your personal model" * self.personal
            extras += ", counting ends and unknowns" * self.count_ends
            shown_at = 0.0
            for done in benchmark.run():
                if done < 1 and time.monotonic() - shown_at < _SECONDS_BETWEEN_UPDATES:
                    yield None
                    continue
                words = f"{len(wanted[-1].typed):,} of {len(benchmark.places):,} words"
                title = f"{models} on {words} of {self.text}{extras}"
                yield Progress(title, done, benchmark, [trial.figures() for trial in wanted])
                shown_at = time.monotonic()
