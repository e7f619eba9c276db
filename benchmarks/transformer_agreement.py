"""Checks the converted transformer against the publisher's own weights in `transformers`."""

import json
import subprocess
import tempfile
from contextlib import closing

import numpy as np

from benchmarks.peer_commands import torch_python
from ngram_tui.predictor.neural.installation import PUBLISHED, checked_manifest
from ngram_tui.predictor.neural.primer import primer_of
from ngram_tui.predictor.neural.runs import LONG
from ngram_tui.predictor.neural.transformer import Passage, Transformer
from ngram_tui.storage.files import locations

TOKENS, BRANCH = 700, 4
MEAN_TOLERANCE, DIVERGENCE_TOLERANCE = 0.1, 0.01  # nats
_PUBLISHER = """
import json, sys, numpy, torch, transformers
name, text, count, primer, target = json.load(sys.stdin)
tokenizer = transformers.AutoTokenizer.from_pretrained(name)
model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
ids = [model.config.bos_token_id, *tokenizer.encode(text)[:count]]
cache = transformers.DynamicCache()
for layer, (keys, values) in enumerate(torch.tensor(primer)):
    cache.update(keys[None], values[None], layer)
with torch.no_grad():
    logs = model(torch.tensor([ids]), cache=cache).logits[0].log_softmax(-1)
numpy.savez(target, ids=ids, logs=logs.numpy())
"""


def _differences(name, text, count, python):
    with tempfile.TemporaryDirectory() as folder:
        primer = primer_of(checked_manifest(locations.transformer())).tolist()
        request = json.dumps([name, text, count, primer, f"{folder}/logs.npz"])
        subprocess.run([python, "-c", _PUBLISHER], input=request, text=True, check=True)
        with np.load(f"{folder}/logs.npz") as saved:
            ids, theirs = tuple(saved["ids"].tolist()), saved["logs"][:-1]
    with closing(Transformer()) as transformer:
        if transformer.pieces.encode(text)[:count] != ids[1:]:
            raise RuntimeError("the tokens differ")
        transformer.pieces.without_curly_apostrophes = lambda probabilities: probabilities
        ours = []
        # As in typing, three tokens in four are read as a branch, beside an unrelated branch.
        for end in range(1, len(ids), BRANCH):
            branches = [(100, 200), *(ids[end : end + size] for size in range(BRANCH))]
            found = transformer.read(Passage(LONG, ids[:end], ""), branches)
            ours += [np.log(each.probabilities + 1e-30) for each in found[1:]]
    ours = np.array(ours[: len(theirs)])
    gaps = np.abs(ours - theirs)[np.arange(len(theirs)), ids[1:]]
    divergence = (np.exp(theirs) * (theirs - ours)).sum(axis=1).mean()
    same_first = (ours.argmax(axis=1) == theirs.argmax(axis=1)).mean()
    return gaps, divergence, same_first


def with_publisher(bench):
    yield "Model", "Tokens", "Mean difference, nats", "Largest", "KL divergence", "Same first token"
    name, text = PUBLISHED[0], bench.prose(5000)
    with bench.with_transformer(name):
        python = torch_python(bench, name)
        gaps, divergence, same_first = _differences(name, text, TOKENS, python)
    yield (
        name,
        len(gaps),
        f"{gaps.mean():.3f}",
        f"{gaps.max():.2f}",
        f"{divergence:.4f}",
        f"{same_first:.1%}",
    )
    if gaps.mean() > MEAN_TOLERANCE or divergence > DIVERGENCE_TOLERANCE:
        raise RuntimeError("the two models disagree")
