"""Converts a transformer of the Llama architecture, such as SmolLM2, to an 8-bit ONNX graph."""

import json
from pathlib import Path
from typing import IO, Any

import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 that the weights are stored in)
import numpy as np
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from ngram_tui.arrays import Floats
from ngram_tui.errors import NeuralError
from ngram_tui.predictor.neural import installation
from ngram_tui.predictor.neural.runs import CAPACITIES
from ngram_tui.progress import Report

_BLOCK = 64  # weights that share a scale
_ALIGNMENT = 4096  # so that the weights can be mapped into memory
_LARGEST = 4_000_000_000  # bytes of weights
_CONTRIB = "com.microsoft"
_REQUIRED = {
    "model_type": "llama",
    "hidden_act": "silu",
    "attention_bias": False,
    "mlp_bias": False,
    "rope_scaling": None,
    "rope_interleaved": False,
}


class _Graph:
    def __init__(self, weights: IO[bytes], epsilon: float) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self._weights, self._epsilon = weights, epsilon

    def constant(self, array: Any) -> str:
        tensor = numpy_helper.from_array(np.ascontiguousarray(array), f"c{len(self.constants)}")
        if array.nbytes >= _ALIGNMENT:
            self._weights.write(bytes(-self._weights.tell() % _ALIGNMENT))
            place = {
                "location": installation.WEIGHTS,
                "offset": self._weights.tell(),
                "length": array.nbytes,
            }
            self._weights.write(tensor.raw_data)
            tensor.ClearField("raw_data")
            tensor.data_location = TensorProto.EXTERNAL
            for key, value in place.items():
                tensor.external_data.add(key=key, value=str(value))
        self.constants.append(tensor)
        return str(tensor.name)

    def add(self, kind: str, *inputs: str, outputs: tuple[str, ...] = (), **attributes: Any) -> str:
        output = f"v{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output, *outputs], **attributes))
        return output

    def normalised(self, value: str, gains: Floats) -> str:
        return self.add(
            "SimplifiedLayerNormalization", value, self.constant(gains), epsilon=self._epsilon
        )

    def product(self, value: str, matrix: Floats) -> str:
        """Multiply by a matrix, which is stored in 8 bits with 128 standing for zero."""
        rows, columns = matrix.shape
        blocks = np.pad(matrix, ((0, 0), (0, -columns % _BLOCK))).reshape(rows, -1, _BLOCK)
        scales = np.abs(blocks).max(axis=2) / 127 + np.float32(1e-12)
        levels = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
        inputs = value, self.constant(levels), self.constant(scales.ravel())
        shape = {"K": columns, "N": rows, "bits": 8, "block_size": _BLOCK}
        return self.add("MatMulNBits", *inputs, domain=_CONTRIB, accuracy_level=4, **shape)


def _read_config(name: str, path: Path) -> dict[str, Any]:
    config: dict[str, Any] = json.loads(path.read_bytes())
    rotary = config.get("rope_parameters") or {}  # where newer files keep it
    config = {"rope_theta": 10_000} | config | rotary
    for key, wanted in (_REQUIRED | {"rope_type": "default"}).items():
        if config.get(key, None if key == "model_type" else wanted) != wanted:
            raise NeuralError(
                f"{name}: its {key} is {config.get(key)!r}, so it is not of SmolLM2's architecture."
            )
    return config


def convert(name: str, config_path: Path, tensors: Path, folder: Path, report: Report) -> int:
    """Write the graph, its weights and the embeddings. Return the number of tokens."""
    config = _read_config(name, config_path)
    if tensors.stat().st_size > _LARGEST:
        raise NeuralError(f"{name}: its weights pass {_LARGEST // 10**9} GB, too slow for typing.")
    heads, layers = config["num_attention_heads"], config["num_hidden_layers"]
    shared_heads = config.get("num_key_value_heads", heads)
    head_size = config.get("head_dim") or config["hidden_size"] // heads
    cache = [1, shared_heads, "capacity", head_size]
    inputs = [
        helper.make_tensor_value_info(*each)
        for each in (
            ("embedded", TensorProto.FLOAT, [1, "tokens", config["hidden_size"]]),
            ("positions", TensorProto.INT64, [1, "tokens"]),
            ("bias", TensorProto.FLOAT, [1, 1, "tokens", "length"]),
            ("last", TensorProto.INT32, [1]),
            ("length", TensorProto.INT32, [1]),
            ("wanted", TensorProto.INT64, ["wanted"]),
        )
    ]
    outputs = [helper.make_tensor_value_info("probabilities", TensorProto.FLOAT, None)]
    with safe_open(tensors, "np") as file, (folder / installation.WEIGHTS).open("wb") as weights:

        def weight(*names: str) -> Floats:
            return np.concatenate([file.get_tensor(f"{each}.weight") for each in names]).astype(
                np.float32
            )

        graph = _Graph(weights, config["rms_norm_eps"])
        angles = np.outer(
            np.arange(max(CAPACITIES)),
            config["rope_theta"] ** (-np.arange(0, head_size, 2) / head_size),
        )
        rotation = [graph.constant(turn(angles).astype(np.float32)) for turn in (np.cos, np.sin)]
        state = "embedded"
        for layer in range(layers):
            report("Converting", layer / layers)
            at = f"model.layers.{layer}."
            past, present = (
                (f"{when}_key_{layer}", f"{when}_value_{layer}") for when in ("past", "present")
            )
            for declared, names in (inputs, past), (outputs, present):
                declared += [
                    helper.make_tensor_value_info(each, TensorProto.FLOAT, cache) for each in names
                ]
            value = graph.normalised(state, weight(at + "input_layernorm"))
            value = graph.product(value, weight(*(f"{at}self_attn.{part}_proj" for part in "qkv")))
            value = graph.add(
                "GroupQueryAttention",
                *(value, "", "", *past, "last", "length", *rotation, "positions", "bias"),
                outputs=present,
                domain=_CONTRIB,
                num_heads=heads,
                kv_num_heads=shared_heads,
                do_rotary=1,
            )
            state = graph.add("Add", state, graph.product(value, weight(at + "self_attn.o_proj")))
            value = graph.normalised(state, weight(at + "post_attention_layernorm"))
            gate, up = (
                graph.product(value, weight(f"{at}mlp.{part}_proj")) for part in ("gate", "up")
            )
            value = graph.add("Mul", graph.add("Mul", gate, graph.add("Sigmoid", gate)), up)
            state = graph.add("Add", state, graph.product(value, weight(at + "mlp.down_proj")))
        state = graph.normalised(graph.add("Gather", state, "wanted", axis=1), weight("model.norm"))
        embeddings = weight("model.embed_tokens")
        is_tied = "lm_head.weight" not in file.keys()  # noqa: SIM118
        scores = graph.product(state, embeddings if is_tied else weight("lm_head"))
        graph.nodes.append(helper.make_node("Softmax", [scores], ["probabilities"], axis=-1))
    np.save(folder / installation.EMBEDDINGS, embeddings.astype(np.float16))
    model = helper.make_model(
        helper.make_graph(graph.nodes, "llama", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid(_CONTRIB, 1)],
        ir_version=10,
    )
    (folder / installation.GRAPH).write_bytes(model.SerializeToString())
    return len(embeddings)
