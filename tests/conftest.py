"""Real models in real files. Each test has a home folder of its own."""

import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from ngram_tui import child
from ngram_tui.predictor import Predictor
from ngram_tui.predictor.models.starter import ensure_starter
from ngram_tui.progress import silent
from ngram_tui.trainer.starters.built_in import ensure_demo
from ngram_tui.trainer.transformer.install import install
from tests.helpers import train_on
from tests.tiny_transformer import write_model

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """All workers of a run see this folder."""
    root = tmp_path_factory.getbasetemp()
    return root.parent if "PYTEST_XDIST_WORKER" in os.environ else root


@pytest.fixture(scope="session")
def starters_built_once(shared_folder):
    """The first request for a language's starter really builds it. Later ones get that file.

    A starter with sentences is always built afresh.
    """
    run_job = child.run_job

    def run_once(module, *arguments, report):
        if module != "ngram_tui.trainer.starters" or Path(arguments[-1]).exists():
            return run_job(module, *arguments, report=report)
        path, code, no_sentences = arguments
        built = shared_folder / f"starter-{code}.db"
        with FileLock(f"{built}.lock"):
            if not built.exists():
                run_job(module, str(built), code, no_sentences, report=report)
        Path(path).unlink(missing_ok=True)
        Path(path).hardlink_to(built)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(child, "run_job", run_once)
        yield


@pytest.fixture(scope="session")
def built_in(shared_folder, starters_built_once):
    """A folder with the English starter and the demo."""
    folder = shared_folder / "built-in"
    with FileLock(f"{folder}.lock"), pytest.MonkeyPatch.context() as patch:
        patch.setenv("NGRAM_HOME", str(folder))
        ensure_starter()
        ensure_demo()
    return folder


@pytest.fixture(autouse=True)
def home(built_in, tmp_path_factory, tmp_path, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    for name in ("starter.db", "demo.db"):
        (folder / name).hardlink_to(built_in / name)
    monkeypatch.setenv("NGRAM_HOME", str(folder))
    for name in ("NGRAM_MODEL", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture(scope="session")
def scripted(built_in):
    """A folder with the scripted model as published, and a home that has it installed."""
    folder = built_in.with_name("scripted")
    with FileLock(f"{folder}.lock"), pytest.MonkeyPatch.context() as patch:
        if not folder.exists():
            write_model(folder / "tiny", is_scripted=True)
            (folder / "starter.db").hardlink_to(built_in / "starter.db")
            patch.setenv("NGRAM_HOME", str(folder))
            install(str(folder / "tiny"), silent)
    return folder


@pytest.fixture
def installed(scripted, home):
    return shutil.copytree(scripted / "transformer", home / "transformer")


@pytest.fixture
def demo(home):
    return home / "demo.db"


@pytest.fixture
def open_predictor():
    opened = []

    def open_one(*arguments, **options):
        opened.append(Predictor(*arguments, **options))
        return opened[-1]

    yield open_one
    for predictor in opened:
        predictor.close()


@pytest.fixture
def trained(tmp_path, open_predictor):
    """A predictor for some text, without the starter."""

    def train_and_open(text, method="kneser-ney", **options):
        path = train_on(tmp_path / f"model-{len(list(tmp_path.iterdir()))}.db", text, **options)
        return open_predictor(path, method, starter=False)

    return train_and_open
