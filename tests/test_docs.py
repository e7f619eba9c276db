"""Runs what the manual shows. Blocks marked `console` need the network or a terminal."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from ngram_tui.cli import model, train
from ngram_tui.editing.commands import IN_PALETTE
from ngram_tui.editing.keymap import key_label
from tests.helpers import BIN

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
MANUAL = "\n".join(PAGES.values())
BLOCK = re.compile(
    r"^```(sh|python)\n(.*?)^```(?:\n\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL
)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(PAGES[page])], ids=lambda page: page.name
)
def test_examples_run(page):
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    for language, code, printed in BLOCK.findall(PAGES[page]):
        command = ["bash", "-euo", "pipefail"] if language == "sh" else [sys.executable]
        done = subprocess.run(
            [*command, "-c", code], env=environment, capture_output=True, text=True
        )
        assert (done.returncode, done.stderr) == (0, ""), code
        assert not printed or done.stdout == printed


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\(([^)#:]+)[)#]", text):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_every_command_training_option_and_key_is_documented():
    names = [f"ngram-model {command.__name__}" for command in model.EXAMPLES]
    options = [parameter.opts[0] for parameter in typer.main.get_command(train.app).params]
    names += [
        name
        for name in options
        if name.startswith("--") and not re.search("completion|version", name)
    ]
    assert [
        name
        for name in [*names, *(key_label(key) for each in IN_PALETTE for key in each.keys.split())]
        if name not in MANUAL
    ] == []
