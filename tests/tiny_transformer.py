"""Makes small models of SmolLM2's architecture, and runs one in plain NumPy for comparison."""

import json

import ml_dtypes
import numpy as np
from safetensors.numpy import save_file

HIDDEN, HEADS, SHARED_HEADS, LAYERS, THETA = 320, 10, 5, 2, 1000
PIECES = [" quill", "horn", " zeph", "yr", " blorf", "ix", " raped", " winds"]
# After each piece, the chances of the next. None stands for any other.
SCRIPT = {
    None: {" quill": 0.5, " zeph": 0.3, " raped": 0.1, " blorf": 0.1},
    " quill": {"horn": 1},
    "horn": {" winds": 1},
    " winds": {".": 1},
    " zeph": {"yr": 1},
    "yr": {".": 1},
    " blorf": {"ix": 1},
    "ix": {"ix": 1},  # a word that never ends
}


def _tokenizer():
    shown = [*range(33, 127), *range(161, 173), *range(174, 256)]
    hidden = [byte for byte in range(256) if byte not in shown]
    alphabet = [chr(byte if byte in shown else 256 + hidden.index(byte)) for byte in range(256)]
    pieces = [piece.replace(" ", "Ġ") for piece in PIECES]
    merges = [[piece[:size], piece[size]] for piece in pieces for size in range(1, len(piece))]
    vocabulary = {text: id for id, text in enumerate([*alphabet, *map("".join, merges)])}
    bytewise = {
        "type": "ByteLevel",
        "add_prefix_space": False,
        "trim_offsets": True,
        "use_regex": True,
    }
    model = {"type": "BPE", "vocab": vocabulary, "merges": merges}
    return {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": bytewise,
        "decoder": bytewise,
        "model": model,
    }


def write_model(folder, is_scripted, **config):
    """Its weights are random, or make it follow SCRIPT. Return them."""
    tokenizer, random = _tokenizer(), np.random.default_rng(0)
    ids = tokenizer["model"]["vocab"]
    size, shared = len(ids), HIDDEN * SHARED_HEADS // HEADS
    shapes = {
        f"self_attn.{part}_proj": (rows, HIDDEN)
        for part, rows in zip("qkvo", (HIDDEN, shared, shared, HIDDEN), strict=True)
    }
    shapes |= {
        "mlp.gate_proj": (96, HIDDEN),
        "mlp.up_proj": (96, HIDDEN),
        "mlp.down_proj": (HIDDEN, 96),
    }
    weights = {
        "model.embed_tokens": random.normal(0, 0.1, (size, HIDDEN)),
        "model.norm": np.ones(HIDDEN),
    }
    for at in (f"model.layers.{layer}." for layer in range(LAYERS)):
        weights |= {
            at + name: random.normal(0, 0.06 * (not is_scripted), shape)
            for name, shape in shapes.items()
        }
        weights |= {
            at + name: random.uniform(0.5, 1.5, HIDDEN)
            for name in ("input_layernorm", "post_attention_layernorm")
        }
    if is_scripted:
        chances = np.full((size, HIDDEN), 1e-9)
        for before, following in SCRIPT.items():
            column = slice(None) if before is None else ids[before.replace(" ", "Ġ")]
            chances[:, column] = 1e-9
            for piece, chance in following.items():
                chances[ids[piece.replace(" ", "Ġ")], column] = chance
        weights |= {
            "model.embed_tokens": np.eye(size, HIDDEN),
            "lm_head": np.log(chances) / HIDDEN**0.5,
        }
    stored = {f"{name}.weight": each.astype(ml_dtypes.bfloat16) for name, each in weights.items()}
    folder.mkdir(parents=True)
    save_file(stored, folder / "model.safetensors")
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    config = {
        "model_type": "llama",
        "hidden_size": HIDDEN,
        "num_attention_heads": HEADS,
        "num_key_value_heads": SHARED_HEADS,
        "num_hidden_layers": LAYERS,
        "rms_norm_eps": 1e-5,
        "rope_theta": THETA,
    } | config
    (folder / "config.json").write_text(json.dumps(config))
    return {name.removesuffix(".weight"): each.astype(float) for name, each in stored.items()}


def log_probabilities(weights, tokens, note_cache=len):
    """Of the token after these. `note_cache` is given each layer's keys and values."""

    def normalised(values, name):
        return values / np.sqrt((values**2).mean(-1, keepdims=True) + 1e-5) * weights[name]

    def heads(values, name, is_rotated):
        size = HIDDEN // HEADS
        values = (values @ weights[name].T).reshape(len(tokens), -1, size).swapaxes(0, 1)
        if is_rotated:
            angles = np.outer(range(len(tokens)), THETA ** (-np.arange(0, size, 2) / size))
            turned = (values[..., : size // 2] + 1j * values[..., size // 2 :]) * np.exp(
                1j * angles
            )
            values = np.concatenate([turned.real, turned.imag], -1)
        return values.repeat(HEADS // len(values), axis=0)

    state = weights["model.embed_tokens"][list(tokens)]
    for at in (f"model.layers.{layer}." for layer in range(LAYERS)):
        given = normalised(state, at + "input_layernorm")
        q, k, v = (heads(given, f"{at}self_attn.{part}_proj", part != "v") for part in "qkv")
        note_cache([each[:: HEADS // SHARED_HEADS] for each in (k, v)])
        attention = np.tril(np.exp(q @ k.swapaxes(1, 2) / q.shape[-1] ** 0.5))
        mixed = (
            (attention / attention.sum(-1, keepdims=True) @ v).swapaxes(0, 1).reshape(state.shape)
        )
        state = state + mixed @ weights[at + "self_attn.o_proj"].T
        given = normalised(state, at + "post_attention_layernorm")
        gate, up = (given @ weights[f"{at}mlp.{part}_proj"].T for part in ("gate", "up"))
        state = state + (gate / (1 + np.exp(-gate)) * up) @ weights[at + "mlp.down_proj"].T
    scores = normalised(state[-1], "model.norm") @ weights["model.embed_tokens"].T
    return scores - np.log(np.exp(scores).sum())
