"""Fits the primer that ships for a transformer, by prefix tuning (Li and Liang 2021).

    python -m scripts.fit_primer CORPORA [--model NAME] [--steps N] [--dialogue]

It needs a Python with `torch` and `transformers`, in which this project need not be installed.
CORPORA is a folder that `scripts.make_corpora` has filled. The transformer's own weights are not
changed. A JSON file beside the primer records what it was fitted on.

With `--dialogue` it goes on from the present primer, in one pass over `dialogues/train.tsv` and as
much other text. The shipped primer was made by one run without that option, and then one with it.
"""

import argparse
import gzip
import random
from pathlib import Path

import numpy as np
import torch
import transformers

from scripts import provenance

PRIMERS = Path(__file__).parents[1] / "predictor" / "neural" / "primers"
LENGTH = 16  # positions; PRIMER_ROOM in the runtime allows no more
SEED_TEXT = "\nPosts, notes, letters and news, as people write them every day, one to a line:\n"
TOKENS_A_BATCH, BATCHES_A_STEP, LONGEST = 256, 3, 256
RATE, DIALOGUE_RATE, WARM_UP = 0.03, 0.015, 10
# Only this share of what the dialogues change is kept. With more, the loss on tuning text rises.
DIALOGUE_SHARE = 0.5
TEXT, DIALOGUES, HELD_OUT_DIALOGUES = "swiftkey-train.txt.gz", "dialogues/train.tsv", 100
STRAIGHT = str.maketrans("’‘“”", "''\"\"")  # as the editor shows text to the transformer


def batches(tokenizer, lines):
    """Batch lines of about the same length. Each starts with a line end, as a document does."""
    texts = [line.strip().translate(STRAIGHT) for line in lines if line.strip()]
    start = tokenizer.encode("\n")
    rows = sorted((start + ids[:LONGEST] for ids in tokenizer(texts).input_ids), key=len)
    found = []
    while rows:
        taken = [rows.pop() for _ in range(min(TOKENS_A_BATCH // len(rows[-1]) or 1, len(rows)))]
        found.append(torch.tensor([row[: len(taken[-1])] for row in taken]))
    random.Random(0).shuffle(found)
    return found


def loss(model, primer, ids):
    """The loss in nats, summed over a batch. A primer is indexed by layer, then keys or values."""
    cache = transformers.DynamicCache()
    for layer, pair in enumerate(() if primer is None else primer.to(model.dtype)):
        cache.update(*(each.expand(len(ids), -1, -1, -1) for each in pair), layer)
    logits = model(ids[:, :-1], cache=cache).logits.float()
    return torch.nn.functional.cross_entropy(
        logits.flatten(0, 1), ids[:, 1:].flatten(), reduction="sum"
    )


def predicted(some):
    return sum(ids[:, 1:].numel() for ids in some)


@torch.no_grad()
def mean_loss(model, primer, some):
    return float(sum(loss(model, primer, ids) for ids in some)) / predicted(some)


@torch.no_grad()
def seeded(model, tokenizer):
    cache = transformers.DynamicCache()
    model(torch.tensor([tokenizer.encode(SEED_TEXT)[:LENGTH]]), cache=cache)
    return torch.stack([torch.cat([each.keys, each.values]) for each in cache.layers]).float()


def fit(model, start, training, steps, rate, check):
    """Run Adam in units of each layer's own spread, since the spreads differ a hundredfold."""
    spread = start[..., 1:, :].std(dim=(2, 3, 4), keepdim=True)
    change = torch.zeros_like(start, requires_grad=True)
    optimiser = torch.optim.Adam([change], betas=(0.9, 0.98))
    for step in range(1, steps + 1):
        optimiser.param_groups[0]["lr"] = rate * min(step / WARM_UP, 1 - (step - 1) / steps)
        some = [training.pop() for _ in range(BATCHES_A_STEP)]
        optimiser.zero_grad()
        for ids in some:
            (loss(model, start + spread * change, ids) / predicted(some)).backward()
        torch.nn.utils.clip_grad_norm_([change], 1)
        optimiser.step()
        if step % 50 == 0 or step == steps:
            print(f"step {step}: {check(start + spread * change)}", flush=True)
    return (start + spread * change).detach()


def with_dialogue(tokenizer, corpora, other):
    """Batches of dialogues in turn with other batches, and batches of the held-out dialogues."""
    lines = (corpora / DIALOGUES).read_text("utf-8").splitlines()
    dialogues = [line.replace("\t", "\n") for line in lines]
    training = batches(tokenizer, dialogues[:-HELD_OUT_DIALOGUES])
    mixed = [each for pair in zip(training, other, strict=False) for each in pair]
    return mixed, batches(tokenizer, dialogues[-HELD_OUT_DIALOGUES:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M")
    parser.add_argument("--steps", type=int, default=350)
    parser.add_argument("--dialogue", action="store_true")
    arguments = parser.parse_args()
    corpora, steps, rate = arguments.corpora, arguments.steps, RATE
    path = PRIMERS / f"{Path(arguments.model).name}.npy"
    tokenizer = transformers.AutoTokenizer.from_pretrained(arguments.model)
    model = transformers.AutoModelForCausalLM.from_pretrained(arguments.model, dtype=torch.bfloat16)
    model.requires_grad_(False)
    with gzip.open(corpora / TEXT, "rt", encoding="utf-8") as file:
        lines = random.Random(int(arguments.dialogue)).sample(list(file), 40 * steps)
    training = batches(tokenizer, lines)
    tuning = (corpora / "swiftkey-tune.txt").read_text("utf-8").split("\n")
    checked = {"tuning text": batches(tokenizer, tuning[-150:])}
    facts = {"script": "scripts.fit_primer", "steps": steps, "transformer": arguments.model}
    if arguments.dialogue:
        training, checked["dialogues"] = with_dialogue(tokenizer, corpora, training)
        start = torch.from_numpy(np.load(path)).float()
        steps, rate = len(training) // BATCHES_A_STEP, DIALOGUE_RATE
        facts["steps with dialogue"] = steps
    else:
        start = seeded(model, tokenizer)

    def check(primer):
        losses = (
            f"{mean_loss(model, primer, some):.4f} on {name}" for name, some in checked.items()
        )
        return ", ".join(losses)

    print(f"nats a token at first: {check(start)}", flush=True)
    primer = fit(model, start, training, steps, rate, check)
    if arguments.dialogue:
        primer = start + DIALOGUE_SHARE * (primer - start)
    np.save(path, primer.numpy().astype(np.float16))
    provenance.record(path, corpora, [TEXT, *[DIALOGUES] * arguments.dialogue], **facts)


if __name__ == "__main__":
    main()
