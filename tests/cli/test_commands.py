"""The commands as a shell sees them."""

import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from ngram_tui.cli.model import EXAMPLES
from ngram_tui.storage.files.database import file_uri
from tests.helpers import BIN, random_text, refused, run, train_on


def test_train_then_predict():
    summary = run("ngram-train", "corpus.db", "-", input="the sun goes down\n")
    assert all(
        part in summary for part in ("owner only", "fallback", "ngram-tui --model corpus.db")
    )
    assert Path("corpus.db").stat().st_mode & 0o777 == 0o600
    explained = run("ngram-model", "predict", "the sun ", "--method", "kneser-ney", "--explain")
    assert explained.startswith("goes")
    assert "<s> the sun" in explained


def test_with_no_source_the_starter_is_written_and_may_be_trained_over():
    assert "--demo" in run("ngram-train", "corpus.db")
    assert run("ngram-model", "predict", "Thank you very mu").startswith("much")
    run("ngram-train", "corpus.db", "--demo")
    before = Path("corpus.db").read_bytes()
    assert "5-grams" in run("ngram-train", "corpus.db")
    assert "--replace" in refused("ngram-train", "corpus.db", "--demo")
    assert Path("corpus.db").read_bytes() == before


def test_the_starter_is_built_when_it_is_missing(home):
    (home / "starter.db").unlink()
    # This is a process of its own, so that it cannot be handed the starter that the tests share.
    assert run("ngram-model", "predict", "Thank you very mu", cwd=home).startswith("much")


def test_swapped_arguments_harm_nothing(tmp_path):
    Path("notes.txt").write_text("my notes")
    before = train_on(tmp_path / "corpus.db", "some text").read_bytes()
    assert "not a model" in refused("ngram-train", "notes.txt", "corpus.db", "--replace")
    assert "binary" in refused("ngram-train", "new.txt", "corpus.db")
    assert (Path("notes.txt").read_text(), Path("corpus.db").read_bytes()) == ("my notes", before)
    assert not Path("new.txt").exists()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "No such file"),
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"1 2 ...", "no words"),
        (bytes(range(256)), "binary"),
    ],
)
def test_bad_sources(data, cause):
    if data is not None:
        Path("source.txt").write_bytes(data)
    line = refused("ngram-train", "m.db", "source.txt")
    assert "source.txt" in line
    assert cause in line
    assert {path.name for path in Path().iterdir()} <= {"source.txt"}


@pytest.mark.parametrize(
    "option",
    [
        "--order=0",
        "--prune=1,0",
        "--prune=x",
        "--sample=0",
        "--held-out=60,50",
        "--memory=1M",
        "--encoding=hex",
    ],
)
def test_bad_options(option):
    assert option.split("=")[0] in refused("ngram-train", "m.db", "-", option, input="text")


@pytest.mark.parametrize("command", [["ngram-model", "predict", "bb "], ["ngram-tui"]])
@pytest.mark.parametrize("cause", ["No such file", "not a model", "damaged", "newer"])
def test_bad_models(tmp_path, command, cause):
    path = train_on(tmp_path / "m.db", random_text(0))
    if cause == "newer":
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA user_version = 99")
    elif cause == "No such file":
        path.unlink()
    else:
        path.write_bytes(path.read_bytes()[:50_000] if cause == "damaged" else b"text")
    line = refused(*command, "--model", "m.db")
    assert "m.db" in line
    assert cause in line


def test_serve_answers_bad_lines_and_goes_on(home):
    requests = [
        "{",
        "[]",
        '{"text": 1}',
        '{"text": "a", "k": -1}',
        '{"text": "\\ud83d very mu", "k": 1}',
    ]
    answers = list(
        map(json.loads, run("ngram-model", "serve", input="\n".join(requests)).splitlines())
    )
    assert [list(answer) for answer in answers[:-1]] == [["error"]] * 4
    assert answers[-1] == {"words": ["much"]}
    assert not (home / "personal.db").exists()


def test_users_text_cannot_act_on_the_terminal():
    assert "\x1b" not in refused("ngram-train", "m.db", "\x1b[2J[/bold].txt")
    assert "␛[2J[/x]" in run("ngram-model", "score", "\x1b[2J[/x]")


def test_a_closed_pipe_ends_quietly():
    command = [
        BIN / "ngram-model",
        "predict",
        "a ",
        "--method",
        "stored",
        "-k",
        "1000",
        "--explain",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("command", ["ngram-tui", "ngram-train", "ngram-model"])
def test_help_and_version(command):
    assert all(part in run(command, "--help") for part in ("Example", "--show-completion"))
    assert run(command, "--version").startswith("ngram-tui 0.")


def test_every_subcommand_has_its_own_example():
    assert all(
        f"ngram-model {command.__name__}" in example for command, example in EXAMPLES.items()
    )


@pytest.mark.parametrize(
    "command",
    [
        "ngram-model generate --temperature nan",
        "ngram-model predict a --method laplace -m demo.db --laplace-k inf",
        "ngram-model predict a --laplace-k 2",
        f"ngram-train m.db - --max-words {10**23}",
        f"ngram-train m.db - --prune {10**23}",
        f"ngram-train m.db - --memory {10**400}",
        "ngram-train m.db - --encoding idna",
        "ngram-train m.db loop",
        "ngram-model predict a -m loop",
        "ngram-model erase loop",
        "ngram-tui loop",
    ],
    ids=lambda command: command[:40],
)
def test_odd_input_gets_one_line(demo, command):
    Path("loop").symlink_to("loop")
    Path("demo.db").symlink_to(demo)
    name, *arguments = command.split()
    done = subprocess.run([BIN / name, *arguments], input="text", capture_output=True, text=True)
    [line] = done.stderr.splitlines()
    assert done.returncode and ("loop" if "loop" in command else arguments[-2]) in line


def test_a_nul_in_the_settings_is_ignored(home):
    (home / "settings.json").write_text('{"model": "a\\u0000b"}')
    assert "needs a terminal" in refused("ngram-tui", start_new_session=True)


def test_a_damaged_starter_is_built_again(home):
    data = (home / "starter.db").read_bytes()
    (home / "starter.db").unlink()
    kept = 200_000  # at each end, so that the file opens and the damage is met by a query
    (home / "starter.db").write_bytes(data[:kept] + bytes(len(data) - 2 * kept) + data[-kept:])
    assert "built again" in refused("ngram-model", "predict", "very mu")
    assert not (home / "starter.db").exists()


def test_a_windows_share_has_no_host_in_its_uri(demo):
    assert file_uri(PureWindowsPath(r"\\server\share\m.db")) == "file:////server/share/m.db"
    with closing(sqlite3.connect(f"file:///{demo}?mode=ro", uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM words").fetchone()[0]
