"""What a published transformer is given before any text, so that it expects everyday writing.

A primer is a few places of each layer's keys and values. `scripts/fit_primer.py` fits one.
"""

from pathlib import Path

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.neural.installation import EMBEDDINGS, Manifest

# By the embeddings' checksum: a copy from a folder is the same model, and a fine-tuned one is not.
_FITTED_FOR = {186128984: "SmolLM2-135M"}


def primer_of(manifest: Manifest) -> Floats | None:
    """By layer; keys, then values; head; and place."""
    name = _FITTED_FOR.get(manifest.checksums.get(EMBEDDINGS, 0))
    return np.load(Path(__file__).with_name("primers") / f"{name}.npy") if name else None
