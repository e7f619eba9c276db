"""Runs a newly converted transformer once, before it replaces the installed one."""

from pathlib import Path

import numpy as np

from ngram_tui.errors import NeuralError
from ngram_tui.predictor.neural.installation import checked_manifest
from ngram_tui.predictor.neural.pieces import Pieces
from ngram_tui.predictor.neural.primer import primer_of
from ngram_tui.predictor.neural.runs import LONG, SHORT, Lane
from ngram_tui.predictor.neural.runtime import Runtime

_TEXT = "Thank you for the letter. We'll write\nagain soon"


def try_out(name: str, folder: Path) -> None:
    """Raise an error unless the tokenizer and the network work as prediction needs them to."""
    pieces = Pieces(folder)
    tokens = pieces.encode(_TEXT)
    # Words are put together from single tokens, so each must spell its own part, with its space.
    if "".join(pieces.text_of((token,)) for token in tokens) != _TEXT:
        raise NeuralError(
            f"{name}: its tokenizer is not byte-level, as SmolLM2's is. A SentencePiece tokenizer "
            "cannot be used. Nothing was changed."
        )
    runtime = Runtime(folder, primer_of(checked_manifest(folder)))
    for lane in map(Lane, (LONG, SHORT)):
        # The runtime takes other paths for a first text, for one more token, and for branches.
        for context, branches in (tokens[:-1], [()]), (tokens, [()]), (tokens, [tokens[:2]]):
            totals = runtime.run(lane.plan(context, branches)).sum(axis=1)
            if not np.allclose(totals, 1, atol=0.01):
                raise NeuralError(
                    f"{name}: its trial run gave no probabilities, so its weights are damaged or "
                    "too large in value. Nothing was changed."
                )
