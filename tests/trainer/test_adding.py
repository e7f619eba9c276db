"""`ngram-train --add` gives the model of one run over all sources."""

import shutil
from pathlib import Path

from tests.documents import write
from tests.helpers import contents, query, random_text, refused, run


def train(*arguments, **options):
    return run("ngram-train", *arguments, **options)


def test_adding_gives_the_model_of_one_run(home, tmp_path):
    write("a.csv", f"id;text;other\n1;{random_text(1, 1)} café zorblat;x".encode("cp1252"))
    write("a.txt", f"{random_text(1, 1)} café zorblat")
    write("b.txt", random_text(2, 60) + " naïve zorblat")
    options = ["--order", 3, "--held-out", "10,10", "--block", write("no.txt", "zorblat")]
    train("m.db", "a.csv", "--column", "text", "--encoding", "cp1252", *options)
    moved = write("elsewhere/moved.db", "")
    shutil.move("m.db", moved)
    train("moved.db", "../b.txt", "--add", cwd=moved.parent)
    train("whole.db", "a.txt", "b.txt", *options)
    assert contents(moved) == contents("whole.db")
    assert bytes(tmp_path) not in moved.read_bytes()
    for record in (home / "recipes").iterdir():
        assert record.stat().st_mode & 0o077 == 0 and "zorblat" not in record.read_text()


def test_a_source_named_again_counts_once_and_a_new_option_stays():
    train("m.db", write("a.txt", "one two"), write("b.txt", "three"))
    write("a.txt", "one two four")
    train("m.db", "./a.txt", "--add", "--order", 2)
    train("m.db", "--add")
    train("whole.db", "a.txt", "b.txt", "--order", 2)
    assert contents("m.db") == contents("whole.db")


def test_a_source_that_is_gone_changes_nothing(tmp_path):
    train("m.db", write("a.txt", "one"))
    before = Path("m.db").read_bytes()
    line = refused("ngram-train", "m.db", write("b.txt", "two"))
    assert line.index("--add") < line.index("learn") < line.index("--replace")
    Path("a.txt").unlink()
    assert f"{tmp_path / 'a.txt'}: " in refused("ngram-train", "m.db", "b.txt", "--add")
    assert "cannot go with" in refused("ngram-train", "m.db", "b.txt", "--add", "--replace")
    assert Path("m.db").read_bytes() == before


def test_models_that_cannot_be_added_to(demo):
    write("b.txt", "two")
    train("piped.db", "-", input="one")
    assert "standard input" in refused("ngram-train", "piped.db", "b.txt", "--add")
    assert "not on record" in refused("ngram-train", shutil.copy(demo, "d.db"), "b.txt", "--add")
    assert "no trained model" in refused("ngram-train", "new.db", "--add")


def test_adding_to_nothing_or_to_the_starter_trains(home):
    for model in ("new.db", shutil.copy(home / "starter.db", "s.db")):
        train(model, write("b.txt", "two"), "--add")
        assert query(model, "SELECT name FROM sources") == [("b.txt",)]
