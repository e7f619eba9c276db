"""The folder of the converted transformer, and the manifest that names and checks its files."""

import json
import platform
import shutil
import zlib
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ngram_tui.errors import NeuralError
from ngram_tui.storage.files import locations

PUBLISHED = ("HuggingFaceTB/SmolLM2-135M", "HuggingFaceTB/SmolLM2-360M")
BUILD = 1  # raise it when older conversions can no longer be run
MANIFEST, GRAPH, WEIGHTS = "manifest.json", "graph.onnx", "weights.bin"
EMBEDDINGS, TOKENIZER, PIECES = "embeddings.npy", "tokenizer.json", "pieces.npz"
_PACKAGES = ("onnxruntime", "onnx", "tokenizers", "safetensors", "huggingface_hub")
REINSTALL = "Run `ngram-model neural install` again."


class Manifest(NamedTuple):
    name: str
    build: int
    checksums: dict[str, int]


def require_packages() -> None:
    if missing := [name for name in _PACKAGES if not find_spec(name)]:
        if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
            raise NeuralError(
                "The transformer needs ONNX Runtime, which is not built for Intel Macs. "
                "Everything else works without it."
            )
        raise NeuralError(
            f"The transformer needs {missing[0]}. "
            'In the project\'s folder, run `pip install ".[neural]"`.'
        )


def is_installed() -> bool:
    return locations.transformer().is_dir()


def _checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total


def write_manifest(folder: Path, name: str) -> None:
    checksums = {path.name: _checksum(path) for path in sorted(folder.iterdir())}
    (folder / MANIFEST).write_text(json.dumps(Manifest(name, BUILD, checksums)._asdict()))


def checked_manifest(folder: Path) -> Manifest:
    """Check every file first. A damaged weight would raise no error, and only give worse words."""
    try:
        manifest = Manifest(**json.loads((folder / MANIFEST).read_bytes()))
        is_whole = all(
            _checksum(folder / name) == each for name, each in manifest.checksums.items()
        )
    except (OSError, ValueError, TypeError, AttributeError):
        is_whole = False
    if not is_whole:
        raise NeuralError(f"{folder}: the transformer is damaged. {REINSTALL}")
    if manifest.build != BUILD:
        raise NeuralError(f"{folder}: another release converted this transformer. {REINSTALL}")
    return manifest


def remove() -> None:
    shutil.rmtree(locations.transformer())
