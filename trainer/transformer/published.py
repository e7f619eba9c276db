"""The published transformers that can be installed, each pinned to the files that we know."""

from ngram_tui.trainer.hub import Pin

FILES = CONFIG, TOKENIZER, TENSORS = "config.json", "tokenizer.json", "model.safetensors"

_SHARED_TOKENIZER = "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"
# The primer and the blend's weights were fitted with exactly the first of these models.
PINS = {
    "HuggingFaceTB/SmolLM2-135M": Pin(
        "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
        {
            CONFIG: "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843",
            TOKENIZER: _SHARED_TOKENIZER,
            TENSORS: "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
        },
    ),
    "HuggingFaceTB/SmolLM2-360M": Pin(
        "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
        {
            CONFIG: "34f7801487078de7e434e19162c497e5cc6ff397080e40e8586627cb68a5168a",
            TOKENIZER: _SHARED_TOKENIZER,
            TENSORS: "7aaff6661428bed033abba9522bec81938678642cca3181fe752b6ca9e1e540f",
        },
    ),
}
