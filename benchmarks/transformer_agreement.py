"""Checks the converted transformer against the publisher's own weights in `transformers`.

    python -m benchmarks.transformer_agreement TEXT_FILE PYTHON

PYTHON is an interpreter that has `torch` and `transformers`; the project itself needs neither.
"""

import json
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np

from ngram_tui.predictor.neural.installation import checked_manifest
from ngram_tui.predictor.neural.steps import LONG
from ngram_tui.predictor.neural.transformer import Passage, Transformer
from ngram_tui.storage.files import locations

TOKENS, BRANCH = 700, 4
MEAN_TOLERANCE, DIVERGENCE_TOLERANCE = 0.1, 0.01  # nats
_PUBLISHER = """
import json, sys, numpy, torch, transformers
name, text, count, target = json.load(sys.stdin)
tokenizer = transformers.AutoTokenizer.from_pretrained(name)
model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
ids = [model.config.bos_token_id, *tokenizer.encode(text)[:count]]
with torch.no_grad():
    numpy.savez(target, ids=ids, logs=model(torch.tensor([ids])).logits[0].log_softmax(-1).numpy())
"""


def main(text_file, python):
    text = Path(text_file).read_text("utf-8")[:5000]
    name = checked_manifest(locations.transformer()).name
    with tempfile.TemporaryDirectory() as folder:
        request = json.dumps([name, text, TOKENS, f"{folder}/logs.npz"])
        subprocess.run([python, "-c", _PUBLISHER], input=request, text=True, check=True)
        with np.load(f"{folder}/logs.npz") as saved:
            ids, theirs = tuple(saved["ids"].tolist()), saved["logs"][:-1]
    with closing(Transformer()) as transformer:
        if transformer.pieces.encode(text)[:TOKENS] != ids[1:]:
            sys.exit("the tokens differ")
        transformer.pieces.without_curly_apostrophes = lambda probabilities: probabilities
        ours = []
        # Three places in four are read as a branch, beside a decoy, as typing reads them.
        for end in range(1, len(ids), BRANCH):
            branches = [(100, 200), *(ids[end : end + size] for size in range(BRANCH))]
            found = transformer.read(Passage(LONG, ids[:end], ""), branches)
            ours += [np.log(each.probabilities + 1e-30) for each in found[1:]]
    ours = np.array(ours[: len(theirs)])
    gaps = np.abs(ours - theirs)[np.arange(len(theirs)), ids[1:]]
    divergence = (np.exp(theirs) * (theirs - ours)).sum(axis=1).mean()
    same_first = (ours.argmax(axis=1) == theirs.argmax(axis=1)).mean()
    print(
        f"{name}, {len(theirs)} tokens: log probabilities differ by {gaps.mean():.3f} on average"
        f" and {gaps.max():.2f} at most. KL divergence {divergence:.4f}."
        f" Same first token {same_first:.1%}."
    )
    if gaps.mean() > MEAN_TOLERANCE or divergence > DIVERGENCE_TOLERANCE:
        sys.exit("the two models disagree")


if __name__ == "__main__":
    main(*sys.argv[1:])
