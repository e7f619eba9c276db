"""Finds each peer (another predictor), trains it once, and gives the command that runs it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.bench import ROOT, Missing

GPT2 = "openai-community/gpt2"
_INSTALL = "On Debian, `sudo benchmarks/peers/install .bench/peers` installs it."
# Where Debian's packages put them.
_SYSTEM_PYTHON = "/usr/bin/python3"
_PYPREDICT = Path("/usr/lib/python3/dist-packages/Onboard")
_ONBOARD_MODELS = Path("/usr/share/onboard/models")
_PRESAGE_MODEL = Path("/usr/share/presage/database_en.db")


def _search_path(bench):
    return f"{bench.options.peers / 'bin'}{os.pathsep}{os.environ['PATH']}"


def _python_for(bench, code):
    """An interpreter in which `code` succeeds, or None."""
    for python in bench.options.torch, bench.options.peers / "bin/python", sys.executable:
        tried = python and shutil.which(python)
        if tried and not subprocess.run([python, "-c", code], capture_output=True).returncode:
            return python
    return None


def _adapter(bench, name, python, *imports):
    importable = os.pathsep.join(map(str, [ROOT, *imports]))
    settings = f"PATH={_search_path(bench)}", f"PYTHONPATH={importable}"
    return ["env", *settings, python, "-m", f"benchmarks.peers.{name}"]


def _trained(bench, name, adapter):
    model = bench.cached(name, lambda path: bench.run(*adapter, path, "--train", bench.train_text))
    return [*adapter, model]


def kenlm_tool(bench, name):
    if not (path := shutil.which(name, path=_search_path(bench))):
        raise Missing(f"KenLM is not installed. {_INSTALL}")
    return path


def kenlm(bench):
    kenlm_tool(bench, "lmplz")
    if not (python := _python_for(bench, "from kenlm import Model")):
        raise Missing(f"KenLM's Python module is not installed. {_INSTALL}")
    return _trained(bench, "kenlm", _adapter(bench, "kenlm", python))


def onboard(bench, shipped=None):
    """The command for Onboard, with the model that it ships for a locale or with a trained one."""
    if not (_PYPREDICT.exists() and _ONBOARD_MODELS.exists()):
        raise Missing(f"Onboard is not installed. {_INSTALL}")
    adapter = _adapter(bench, "onboard", _SYSTEM_PYTHON, _PYPREDICT)
    if shipped:
        return [*adapter, _ONBOARD_MODELS / f"{shipped}.lm", "--backoff"]
    return _trained(bench, "onboard.lm", adapter)


def presage(bench, shipped=False):
    if not (_PRESAGE_MODEL.exists() and shutil.which("text2ngram")):
        raise Missing(f"Presage is not installed. {_INSTALL}")
    adapter = _adapter(bench, "presage", sys.executable)
    if shipped:
        return [*adapter, _PRESAGE_MODEL, "--recency"]
    return _trained(bench, "presage.db", adapter)


SHIPPED = {
    "Onboard as shipped": lambda bench: onboard(bench, "en_US"),
    "Presage as shipped": lambda bench: presage(bench, shipped=True),
}


def torch_python(bench, model):
    """An interpreter that can load a model of the hub with `transformers`."""
    code = "from importlib.util import find_spec as f; assert f('torch') and f('transformers')"
    if not (python := _python_for(bench, code)):
        raise Missing(
            f"{model} needs `pip install torch transformers`. `TORCH=` may name another Python."
        )
    code = f"import huggingface_hub as h; h.hf_hub_download({model!r}, 'model.safetensors')"
    if subprocess.run([python, "-c", code], capture_output=True).returncode:
        raise Missing(f"{model} is not downloaded. `DOWNLOAD=1` allows that.")
    return python


def gpt2(bench):
    return [*_adapter(bench, "gpt2", torch_python(bench, GPT2)), GPT2]
