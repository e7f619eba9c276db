"""Exercises of Jurafsky and Martin's chapter 3, and the files that `bench` saves."""

import csv
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from ngram_tui.predictor.registry import METHODS
from tests.helpers import refused, run, train_on

SAM = "I am Sam\nSam I am\nI do not like green eggs and ham\n"


@pytest.fixture
def sam(tmp_path):
    return train_on(tmp_path / "sam.db", SAM, plain=True, order=3)


def score(model, method, sentence):
    return json.loads(
        run("ngram-model", "score", "-m", model, "--method", method, "--json", sentence)
    )[0]


def test_the_bigram_estimate_of_i_am_sam(sam):
    assert score(sam, "mle", "I am Sam")["probability"] == pytest.approx(1 / 9)
    assert score(sam, "mle", "Sam do")["probability"] == 0


@pytest.mark.parametrize("method", sorted(set(METHODS) - {"stored"}))
def test_every_method_scores_a_sentence(demo, method):
    printed = run(
        "ngram-model", "score", "-m", demo, "--method", method, "--explain", "the class is zyxxy"
    )
    assert "25%  the class is zyxxy" in printed
    assert "\nclass " in printed


def test_the_table_of_bigrams(sam):
    rows = run("ngram-model", "bigrams", "-m", sam, "--probabilities", "I", "am", "do").splitlines()
    assert rows[1].split() == ["i", "0", "0.667", "0.333"]


def test_bench_saves_each_format_and_names_stay_text(tmp_path):
    model = train_on(tmp_path / "=<a&b>|.db", SAM, plain=True, order=2)
    Path("text.txt").write_text("I am Sam")
    for name in "out.csv", "out.md", "out.svg":
        run("ngram-model", "bench", "-m", model, "text.txt", "--export", name)
    with Path("out.csv").open() as saved:
        rows = list(csv.reader(saved))
    assert any("kneser-ney" in row for row in rows)
    assert not any(cell.startswith("=") for row in rows for cell in row)
    table = [line for line in Path("out.md").read_text().splitlines() if line.startswith("|")]
    assert len({line.replace("\\|", "").count("|") for line in table}) == 1
    assert "=<a&b>|.db" in "".join(ElementTree.parse("out.svg").getroot().itertext())
    assert ".csv" in refused("ngram-model", "bench", "-m", model, "--export", "out.pdf")


def test_the_textbooks_markers_may_be_written_out(sam):
    assert score(sam, "mle", "<s> I am Sam </s>")["probability"] == pytest.approx(1 / 9)


@pytest.mark.parametrize(
    "method", ["mle", "laplace", "katz", "kneser-ney", "interpolation", "stupid-backoff"]
)
def test_each_row_of_the_working_adds_up(sam, method):
    printed = run(
        "ngram-model", "score", "-m", sam, "--method", method, "--explain", "I am Sam do zzz"
    )
    rows = re.findall(r"([\d.]+)(?: ([−+]) ([\d.]+)\))? / (\d+) +(\S+) +(\S+) +(\S+)", printed)
    assert len(rows) >= 4
    for count, sign, change, total, weight, rest, result in rows:
        kept = float(count) + float(change or 0) * (1 if sign == "+" else -1)
        worked = kept / float(total) * float(weight) + float(rest)
        assert worked == pytest.approx(float(result), rel=0.02)
    assert ("(0 + 1) / 14" in printed) == (method == "laplace")
