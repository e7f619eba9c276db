"""Runs shared typists on spare cores, while the main process types for the blend and times keys."""

import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from itertools import cycle
from subprocess import DEVNULL, PIPE
from typing import IO

from ngram_tui.child import start_child
from ngram_tui.predictor import Predictor
from ngram_tui.study.shared_typist import SharedTypist
from ngram_tui.study.typist import Place, TypedWord


@contextmanager
def typing_ahead(
    predictors: Sequence[Predictor], places: Sequence[Place], processes: int
) -> Iterator[Iterator[list[TypedWord]]]:
    """Provide an iterator of `SharedTypist`'s results for each place in turn.

    The places are dealt out to child processes. A child waits once its pipe is full, so pausing the
    benchmark pauses the children too.
    """
    first, typist = predictors[0], SharedTypist(predictors)
    setting = replace(first.options, model=first.model.file.path, neural=False)
    methods = [(each.method.name, each.method.ngrams.order) for each in predictors]

    def typed(place: Place, answers: IO[bytes] | None) -> list[TypedWord]:
        # The words of a child that has failed are typed here, where a fault can be reported.
        with suppress(EOFError, pickle.UnpicklingError):
            if answers:
                return list(pickle.load(answers))
        return typist.type_word(place)

    with ExitStack() as running:
        outputs = []
        for number in range(processes):
            child = running.enter_context(start_child(__name__, stdin=PIPE, stderr=DEVNULL))
            running.callback(child.kill)
            assert child.stdin
            with suppress(BrokenPipeError), child.stdin as job:
                pickle.dump((setting, methods, places[number::processes]), job)
            outputs.append(child.stdout)
        yield map(typed, places, cycle(outputs or [None]))


def _serve() -> None:
    setting, methods, places = pickle.load(sys.stdin.buffer)
    first = Predictor(**vars(setting))
    typist = SharedTypist([first.with_method(*method) for method in methods])
    for place in places:
        pickle.dump(typist.type_word(place), sys.stdout.buffer)
        sys.stdout.flush()


if __name__ == "__main__":
    _serve()
