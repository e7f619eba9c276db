"""What a published transformer is given before any text, so that it expects everyday writing.

A primer is each layer's keys and values for a few made-up tokens.
`scripts/fit_primer.py` fits one.
"""

from pathlib import Path

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.neural.installation import EMBEDDINGS, Manifest

# A model is known by the checksum of its embeddings. So a copy that was installed from a folder
# gets the primer too, and a fine-tuned model does not.
_FITTED_FOR = {186128984: "SmolLM2-135M"}


def primer_of(manifest: Manifest) -> Floats | None:
    """The array's axes are: layer, keys or values, head, token and dimension."""
    name = _FITTED_FOR.get(manifest.checksums.get(EMBEDDINGS, 0))
    return np.load(Path(__file__).with_name("primers") / f"{name}.npy") if name else None
