"""The transformer's installer, on tiny models and against a hub on this machine."""

import hashlib
import json
import os
import socket
import subprocess
import sys
import threading
import tomllib
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from packaging.requirements import Requirement
from safetensors.numpy import load_file, save_file

from ngram_tui.errors import NeuralError
from ngram_tui.predictor.neural import installation
from ngram_tui.progress import silent
from ngram_tui.trainer.transformer.install import install
from ngram_tui.trainer.transformer.published import FILES, PINS
from tests.helpers import refused
from tests.tiny_transformer import write_model

NAME = installation.PUBLISHED[0]
REVISION = PINS[NAME].revision
WEIGHTS, TOKENIZER = Path("m/model.safetensors"), Path("m/tokenizer.json")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:500])


def configure(**changes):
    path = Path("m/config.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def use_sentencepiece():
    """A tokenizer of Llama 2's form, which writes a space as ▁ and puts one before the text."""
    letters = ["<unk>", "▁", "\n", *map(chr, range(33, 127))]
    space = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "first", "split": False}
    vocabulary = {text: id for id, text in enumerate(letters)}
    model = {"type": "BPE", "vocab": vocabulary, "merges": [], "unk_token": "<unk>"}
    parts = {"pre_tokenizer": space, "decoder": space, "model": model}
    TOKENIZER.write_text(json.dumps(json.loads(TOKENIZER.read_text()) | parts))


def use_heads_of_24():
    weights = load_file(WEIGHTS)
    for name, matrix in weights.items():
        if "o_proj" in name:
            weights[name] = np.ascontiguousarray(matrix[:, : len(matrix) * 3 // 4])
        elif "self_attn" in name:
            weights[name] = matrix[: len(matrix) * 3 // 4]
    save_file(weights, WEIGHTS)
    configure(head_dim=24)


def spoil_a_weight():
    weights = load_file(WEIGHTS)
    save_file(weights | {"model.norm.weight": weights["model.norm.weight"] * np.nan}, WEIGHTS)


def assert_unchanged(installed):
    assert installation.checked_manifest(installed).name == "tiny"
    left = {path.name for path in installed.parent.iterdir()}
    assert left == {"starter.db", "demo.db", "transformer"}


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda: Path("m").rename("n"), "m: is no folder"),
        (lambda: configure(model_type="gpt2"), "model_type"),
        (lambda: configure(rope_scaling={"factor": 2}), "rope_scaling"),
        (lambda: cut_short(WEIGHTS), "cannot be installed.*header"),
        (lambda: cut_short(TOKENIZER), "its tokenizer cannot be used"),
        (lambda: WEIGHTS.rename("m/model-00001-of-00002.safetensors"), "shards"),
        (use_sentencepiece, "not byte-level"),
        (use_heads_of_24, "trial run failed.*head_size.*16"),
        (spoil_a_weight, "no probabilities"),
    ],
)
def test_a_model_that_cannot_serve_is_refused_by_its_cause(installed, fault, cause):
    write_model(Path("m"), is_scripted=True)
    fault()
    with pytest.raises(NeuralError, match=cause):
        install("m", silent)
    assert_unchanged(installed)


def test_a_full_disk_changes_nothing(installed, scripted):
    import resource

    line = refused(
        *("ngram-model", "neural", "install", scripted / "tiny"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
    )
    assert "File too large" in line
    assert_unchanged(installed)


@pytest.mark.parametrize(
    ("system", "advice"), [("Linux", r"needs onnxruntime.*\[neural\]"), ("Darwin", "Intel Macs")]
)
def test_a_missing_runtime_is_named(monkeypatch, system, advice):
    monkeypatch.setattr(installation, "find_spec", lambda name: name != "onnxruntime")
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    with pytest.raises(NeuralError, match=advice):
        install(NAME, silent)


@pytest.mark.parametrize(
    ("system", "machine", "extras"),
    [
        ("darwin", "x86_64", {"ibus", "languages"}),
        ("darwin", "arm64", {"ibus", "languages", "neural"}),
        ("linux", "x86_64", {"ibus", "languages", "neural"}),
    ],
)
def test_only_an_intel_mac_goes_without_the_transformer(system, machine, extras):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    wanted = map(Requirement, project["optional-dependencies"]["all"])
    there = {"sys_platform": system, "platform_machine": machine}
    taken = (each for each in wanted if not each.marker or each.marker.evaluate(there))
    assert {extra for each in taken for extra in each.extras} == extras


@pytest.fixture
def hub(scripted, monkeypatch, tmp_path):
    """Serves the tiny model under any name, unless `errors` has a status for the revision."""
    state = SimpleNamespace(errors={}, served=[])

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            *_, revision, file = self.path.split("/")
            if file not in FILES or revision in state.errors:
                return self.send_error(state.errors.get(revision, 404))
            state.served.append(revision)
            data = (scripted / "tiny" / file).read_bytes()
            self.send_response(200)
            self.send_header("Content-Length", str(len(data)))
            self.send_header("ETag", hashlib.sha1(data).hexdigest())
            self.send_header("X-Repo-Commit", REVISION)
            self.end_headers()
            return data

        def do_GET(self):
            self.wfile.write(self.do_HEAD() or b"")

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        state.address = f"127.0.0.1:{server.server_port}"
        monkeypatch.setenv("HF_ENDPOINT", f"http://{state.address}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield state
        server.shutdown()


def download(scripted, pinned=FILES, before=""):
    """Install NAME, with the tiny model's checksums for the `pinned` files. Return what is said.

    This takes a process, since the hub's client reads its settings at import.
    """
    checksums = {
        file: hashlib.sha256((scripted / "tiny" / file).read_bytes()).hexdigest() for file in pinned
    }
    program = f"""{before}
import time
time.sleep = lambda _: None  # the client waits before each retry
from ngram_tui.errors import NeuralError
from ngram_tui.progress import silent
from ngram_tui.trainer.transformer import published, install
published.PINS[{NAME!r}].sha256.update({checksums!r})
try:
    install.install({NAME!r}, silent)
except NeuralError as error:
    print(error)
"""
    return subprocess.check_output([sys.executable, "-c", program], text=True)


def test_every_published_model_is_pinned():
    assert tuple(PINS) == installation.PUBLISHED


def test_the_pinned_revision_is_fetched_with_telemetry_off(hub, scripted, home, monkeypatch):
    switches = {
        "huggingface_hub": "HF_HUB_DISABLE_TELEMETRY",
        "onnxruntime": "ORT_DISABLE_TELEMETRY",
    }
    for variable in switches.values():
        monkeypatch.delenv(variable, raising=False)
    watching = f"""
import os, sys
switches = {switches!r}
def watch(event, arguments):
    if event == "import" and arguments[0] in switches:
        print(arguments[0], os.environ.get(switches[arguments[0]]))
sys.addaudithook(watch)
"""
    assert download(scripted, before=watching) == "huggingface_hub 1\nonnxruntime 1\n"
    assert set(hub.served) == {REVISION}
    assert installation.checked_manifest(home / "transformer").name == NAME


def test_a_mirror_of_the_main_branch_serves_if_its_checksums_fit(hub, scripted, installed):
    hub.errors[REVISION] = 404
    assert "model.safetensors that came is not that of" in download(scripted, FILES[:2])
    assert_unchanged(installed)
    assert download(scripted) == ""
    assert installation.checked_manifest(installed).name == NAME


@pytest.mark.parametrize(("status", "cause"), [(403, "403 Forbidden"), (503, "503 Service")])
def test_a_refusal_is_named(hub, scripted, installed, status, cause):
    hub.errors = dict.fromkeys([REVISION, "main"], status)
    assert f"cannot be downloaded (the server answered {cause}" in download(scripted)
    assert_unchanged(installed)


def test_no_connection_is_named(hub, scripted, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("HF_ENDPOINT", f"http://{address}")
        assert "Connection refused" in download(scripted)
        monkeypatch.setenv("ALL_PROXY", f"socks5://{address}")
        assert "SOCKS" in download(scripted, before="import sys; sys.modules['socksio'] = None")
