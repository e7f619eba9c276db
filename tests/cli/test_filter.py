"""The editor in a pipe, and the manual's recipes, in a real shell under a real tmux."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.driver import editing, headless
from tests.helpers import BIN, refused

PAGE = Path(__file__).parents[2] / "docs" / "shell.md"
RECIPES = dict(re.findall(r"^```(tmux|bash|zsh)\n(.*?)^```", PAGE.read_text(), re.M | re.S))
QUIT, CANCEL = "C-q", "M-x"


class Tmux:
    def __init__(self, socket):
        self._command = "tmux", "-u", "-f", os.devnull, "-S", socket

    def __call__(self, *arguments):
        path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
        environment = os.environ | {"PATH": path, "SHELL": "/bin/sh", "HOME": str(Path.cwd())}
        environment.pop("TMUX", None)
        command = [*self._command, *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    def start(self, command):
        self("new-session", "-d", "-s", "main", "-x", "100", "-y", "30", command)

    def send(self, *keys, until):
        """Wait until the screen matches a pattern."""
        self("send-keys", "-t", "main", *keys)
        deadline = time.monotonic() + 60
        while not re.search(until, screen := self("capture-pane", "-p", "-t", "main"), re.M):
            assert time.monotonic() < deadline, screen
            time.sleep(0.05)


@pytest.fixture
def tmux():
    if not shutil.which("tmux"):
        pytest.skip("needs tmux")
    with TemporaryDirectory() as folder:  # a socket's path must be short
        yield (server := Tmux(f"{folder}/socket"))
        server("kill-server")


def test_a_pipe_gets_the_exact_bytes_and_no_recovered_text(tmux):
    with headless() as session:
        session.paste("An abandoned draft")
    Path("in").write_bytes("\ufeffcafé\r\nThank you very ".encode())
    tmux.start("ngram-tui - < in 2> errors | cat > out; echo done; sleep 600")
    tmux.send(until="words")
    tmux.send("mu", "Tab", QUIT, until="^done")
    assert Path("out").read_bytes() == "\ufeffcafé\r\nThank you very much ".encode()
    assert not Path("errors").read_bytes()


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_the_key_for_the_command_line(tmux, shell):
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    Path(f".{shell}rc").write_text(f"{RECIPES[shell]}PS1='ready '\n")
    tmux.start(f"exec {shell}")
    tmux.send(until="^ready")
    tmux.send("echo $((1+1)) Thank you very ", "M-e", until="words")
    tmux.send("mu", "Tab", QUIT, until="^ready echo .* much")
    tmux.send("M-e", until="words")
    tmux.send("zzz", CANCEL, until="lose what")
    tmux.send("Enter", until="^ready echo .* much")
    tmux.send("Enter", until="^2 Thank you very much$")


def test_the_popup_types_into_the_pane_beneath(tmux):
    """A popup belongs to a client, so the test looks at a second tmux from inside the first."""
    Path("popup.conf").write_text(RECIPES["tmux"])
    tmux.start(
        "TMUX= tmux -S inner -f popup.conf new-session 'echo ready; head -1 > got; echo done; cat'"
    )
    try:
        tmux.send(until="^ready")
        tmux.send("C-b", "e", until="words")
        tmux.send("$HOME; Thank you very mu", "Tab", QUIT, until=r"^\$HOME; Thank you very much")
        tmux.send("Enter", until="^done")
    finally:
        subprocess.run(["tmux", "-S", "inner", "kill-server"], check=False)
    assert Path("got").read_text() == "$HOME; Thank you very much \n"


def test_bad_input_is_refused():
    assert "standard input" in refused("ngram-tui", "-", input="a\0\0\0b", start_new_session=True)


async def test_cancelling_exits_with_1_and_leaves_the_file():
    Path("note.txt").write_text("Kept")
    async with editing("note.txt") as user:
        await user.type(" and more", "<alt+x>", "<enter>")
    assert (user.app.return_code, Path("note.txt").read_text()) == (1, "Kept")
