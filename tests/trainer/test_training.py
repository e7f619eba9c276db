import os
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import sqlite_utils

from ngram_tui.storage.model.info import START
from ngram_tui.text.tokens import Tokeniser
from ngram_tui.trainer.options import TrainOptions
from ngram_tui.trainer.pipeline import partitions, scanning
from ngram_tui.trainer.pipeline.grouping import group
from ngram_tui.trainer.training import train
from tests.helpers import BIN, contents, query, random_text, refused, run, train_on


def ngrams(text, order, punctuation=True):
    found = Counter()
    for line in text.splitlines():
        tokens = Tokeniser(punctuation=punctuation).paragraph(line)
        found.update(zip(*(tokens[at:] for at in range(order)), strict=False))
    return {gram: n for gram, n in found.items() if START not in gram[1:] and gram != (START,)}


@pytest.mark.parametrize("punctuation", [True, False])
@pytest.mark.parametrize("prune", [(0,), (0, 1, 1, 2)])
def test_counts_match_a_plain_count(tmp_path, monkeypatch, prune, punctuation):
    monkeypatch.setattr(partitions, "_USUAL_SIZE", 300)
    text = random_text(0) + "\nMr. Bb went. Kd!"
    path = train_on(tmp_path / "m.db", text, order=6, prune=prune, punctuation=punctuation)
    for order in range(1, 7):
        preceded = Counter(gram[1:] for gram in ngrams(text, order + 1, punctuation))
        assert set(query(path, f"SELECT * FROM ngrams_{order}")) == {
            (*gram, count, preceded[gram] or count)[: order + 1 + (order < 6)]
            for gram, count in ngrams(text, order, punctuation).items()
            if count > prune[min(order, len(prune)) - 1]
        }


def test_skip_patterns_match_a_plain_count(tmp_path):
    path, expected = train_on(tmp_path / "m.db", random_text(0), all_patterns=True), Counter()
    for (first, _, third, word), count in ngrams(random_text(0), 4).items():
        expected[first, third, word] += count
    assert set(query(path, "SELECT * FROM skips_3X1")) == {(*key, n) for key, n in expected.items()}


def test_pruning_keeps_the_statistics(trained):
    whole, pruned = (trained(random_text(0), prune=prune).model.info for prune in [(0,), (0, 1)])
    assert (pruned.counts_of_counts, pruned.totals) == (whole.counts_of_counts, whole.totals)


@pytest.mark.parametrize("highest", [50, 10**9, 2**62])
def test_grouping_agrees_with_numpy(highest):
    keys = np.random.default_rng(0).integers(0, highest, 300).repeat(2)
    found, expected = group(keys.copy()), np.unique(keys, return_inverse=True, return_counts=True)
    assert all(map(np.array_equal, (found.keys, found.of_position, found.sizes), expected))
    assert np.array_equal(keys[found.example], found.keys)


def test_the_model_is_the_same_however_the_work_is_split(tmp_path, monkeypatch):
    lines, options = random_text(0, lines=30_000).splitlines(), {"order": 3, "sample": 0.95}
    train(tmp_path / "a.db", ["a"], [(0, lines)], TrainOptions(threads=1, **options))
    monkeypatch.setattr(partitions, "_USUAL_SIZE", 20_000)
    monkeypatch.setattr(scanning, "_BATCH_CHARACTERS", 50_000)
    batches = [(0, lines[at : at + 777]) for at in range(0, len(lines), 777)]
    train(tmp_path / "b.db", ["b"], batches, TrainOptions(threads=4, memory=500_000_000, **options))
    first, second = contents(tmp_path / "a.db"), contents(tmp_path / "b.db")
    assert first["traits"]
    assert [name for name in first if first[name] != second[name]] == []


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({"min_count": 2}, {"a", "b"}),
        ({"max_words": 1}, {"a"}),
        ({"dictionary": frozenset("bcz")}, {"b", "c"}),
        ({"blocked": frozenset("a")}, {"b", "c"}),
    ],
)
def test_other_words_become_unknown(tmp_path, options, kept):
    path = train_on(tmp_path / "m.db", "a A a b b c", **options)
    counts = dict(query(path, "SELECT w1, count FROM ngrams_1"))
    assert set(counts) == kept | {"<unk>", "</s>"}
    assert sum(counts.values()) == 7


def test_a_sample_follows_its_seed(tmp_path):
    first, again, other = (
        contents(train_on(tmp_path / "m.db", random_text(0), sample=0.5, seed=seed))
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert 160 < query(tmp_path / "m.db", "SELECT lines FROM sources")[0][0] < 240


def test_held_out_text_is_stored_and_never_counted(tmp_path):
    text = random_text(0, lines=30_000)
    path = train_on(tmp_path / "m.db", text, order=1)
    held = dict(query(path, "SELECT slice, group_concat(paragraph, ' ') FROM held_out GROUP BY 1"))
    assert all(
        0.008 < len(held[name].split()) / len(text.split()) <= 0.01 for name in ("tune", "test")
    )
    expected = Counter(text.split()) - Counter(" ".join(held.values()).split())
    assert dict(query(path, "SELECT w1, count FROM ngrams_1 WHERE w1 != '</s>'")) == expected
    assert not query(train_on(path, random_text(0)), "SELECT * FROM held_out")


@pytest.mark.parametrize("unit", ["words", "raw"])
def test_text_that_looks_like_a_marker_is_text(tmp_path, unit):
    path = train_on(tmp_path / "m.db", "a <s> b </s> <unk> c", unit=unit)
    counts = dict(query(path, "SELECT w1, count FROM ngrams_1"))
    assert (counts["</s>"], "<unk>" in counts, "<s>" in counts) == (1, False, False)


def test_views_answer_through_an_index(demo):
    sql = "SELECT w3, count FROM ngrams_3 WHERE w1 = 'of' AND w2 = 'the' ORDER BY count DESC"
    database = sqlite_utils.Database(demo)
    assert len(list(database.query(sql))) > 50
    assert not [
        row for row in database.query(f"EXPLAIN QUERY PLAN {sql}") if "SCAN" in row["detail"]
    ]
    database.close()


def scratch_files():
    return [path for path in Path().iterdir() if path.name.startswith(".")]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_leaves_the_previous_model(tmp_path, how):
    before = train_on(tmp_path / "m.db", "old text").read_bytes()
    command = [BIN / "ngram-train", "m.db", "-", "--replace"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(b"some new text\n" * 10_000)  # returns once the trainer is reading
        process.stdin.flush()
        train_on(tmp_path / "other.db", "a second run leaves the first one's scratch file")
        assert len(scratch_files()) == 1
        process.send_signal(how)
        time.sleep(0.2)
        assert b"Traceback" not in process.communicate()[1]
    assert (tmp_path / "m.db").read_bytes() == before
    run("ngram-train", "m.db", "-", "--replace", input="next run")
    assert not scratch_files()


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
@pytest.mark.parametrize("room", [20_000, 300_000])
def test_a_full_disk_leaves_the_previous_model(tmp_path, room):
    import resource

    before = train_on(tmp_path / "m.db", "old text").read_bytes()
    line = refused(
        *("ngram-train", "m.db", "-", "--replace"),
        input=random_text(0, lines=1500),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert "m.db: cannot write" in line
    assert (tmp_path / "m.db").read_bytes() == before
    assert not scratch_files()


def test_two_trainings_in_one_folder_both_finish(tmp_path):
    def interrupt(stage, done):
        if stage == "Fitting weights":
            [scratch] = scratch_files()
            scratch.read_bytes()  # closing a handle would drop a POSIX lock
            run("ngram-train", "other.db", "-", input="the other")

    train(tmp_path / "m.db", ["a"], [(0, ["some text"])], TrainOptions(), interrupt)
    assert sorted(path.name for path in Path().iterdir()) == ["m.db", "other.db"]
