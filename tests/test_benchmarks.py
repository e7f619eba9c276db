import json
import os
import subprocess
import sys
from pathlib import Path

from benchmarks.bench import ROOT
from benchmarks.report import BLOCK, PAGE
from benchmarks.score import figures, tallies
from benchmarks.sections import SECTIONS

# What is offered after each text.
OFFERS = {"": ["The"], "t": ["the"], "the ": ["dog", "cat"], "the c": ["cat"], "the cat ": ["mat"]}
OFFERS |= {"the cat s": ["sad"], "the cat sa": ["saw"]}
BY_HAND = {
    "words": 3,
    "top1": 33.33,  # "the"
    "top3": 66.67,  # and "cat"
    "saved1": 35.71,  # "the " saves 3 and "cat " 2, of 14 characters
    "saved3": 42.86,  # 3 + 3
    "saved1_cased": 28.57,  # 2 + 2
    "steady": 50.0,  # "the" stays after its "t"; "sad" does not after its "a"
}


def test_the_scorer_counts_an_example_as_by_hand():
    *_, tally = tallies(OFFERS.get, ["the cat sat 42"], 10)
    assert figures(tally) == BY_HAND


def test_a_tally_on_the_way_is_that_of_a_run_that_stops_there():
    documents = ["the cat sat", "42", "the cat"]
    on_the_way = list(tallies(OFFERS.get, documents, 10))
    assert [tally["characters"] for tally in on_the_way] == [4, 8, 11, 17, 20, 20]
    for words in range(1, 6):
        assert list(tallies(OFFERS.get, documents, words))[-1] == on_the_way[words - 1]


def test_the_scorer_runs_any_command_that_speaks_its_protocol():
    Path("text.txt").write_text("the cat sat 42")
    peer = f"""import json, sys
for line in sys.stdin:
    print(json.dumps({{"words": {OFFERS}[json.loads(line)["text"]]}}), flush=True)"""
    command = [sys.executable, ROOT / "benchmarks/score.py", "text.txt", "--", sys.executable]
    assert json.loads(subprocess.check_output([*command, "-c", peer])).items() >= BY_HAND.items()


def test_the_figures_page_has_one_block_for_each_section():
    names = [name for name, _ in BLOCK.findall(PAGE.read_text("utf-8"))]
    assert sorted(names) == sorted(["run", *SECTIONS])


def test_a_run_needs_no_corpus_skips_what_is_missing_and_outlives_a_failure(tmp_path):
    (broken := tmp_path / "peers/bin").mkdir(parents=True)
    for name in "lmplz", "query":
        (broken / name).write_text("#!/bin/sh\nexit 3\n")
        (broken / name).chmod(0o755)
    options = "--quick", "--peers", "peers", "--report", "page.md"
    importable = os.pathsep.join([str(ROOT), os.environ.get("PYTHONPATH", "")])
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks", "agreement", "harm", "transformer-keys", *options],
        env=os.environ | {"PYTHONPATH": importable},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, "Failed: agreement")
    blocks = dict(BLOCK.findall(Path("page.md").read_text("utf-8")))
    assert "No corpora were given" in blocks["run"]
    assert "failed" in blocks["agreement"]
    assert "DOWNLOAD=1" in blocks["transformer-keys"]
    assert "\n| starter | 0 | " in blocks["harm"]
    assert blocks["training"].strip() == "Not measured."
