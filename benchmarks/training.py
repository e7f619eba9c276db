"""Training time and memory."""

import gzip
from itertools import cycle, islice

import numpy as np
import polars as pl

from benchmarks.bench import Missing
from benchmarks.mailbox_file import OWNER, write_mailbox
from benchmarks.peer_commands import kenlm_tool
from benchmarks.peers.tokens import write_tokens
from benchmarks.running import Run
from benchmarks.typed import SERVE, answer_seconds, percentiles

_KINDS = {"`--plain --prune 0,0,1`": ("--plain", "--prune", "0,0,1"), "Default": ()}
_ROUNDS, _COPIES = 2, 4


def _cells(run, file):
    size = f"{file.stat().st_size / 1e6:.0f}" if file.exists() else "–"
    return f"{run.seconds:.1f}", f"{run.megabytes:.0f}", size


def _train(bench, *arguments, **options):
    (path := bench.work / "trained.db").unlink(missing_ok=True)
    return bench.run("ngram-train", path, *arguments, **options), path


def _kenlm(bench):
    lmplz, build_binary = (kenlm_tool(bench, name) for name in ("lmplz", "build_binary"))
    tokens = bench.cached("train.tokens", lambda path: write_tokens(bench.train_text, path))
    options = "-o", 5, "-S", "4G", "--prune", 0, 0, 1
    counted = bench.run(lmplz, *options, "--text", tokens, "--arpa", "pruned.arpa")
    built = bench.run(build_binary, "trie", "pruned.arpa", "pruned.trie")
    both = Run(counted.seconds + built.seconds, max(counted.megabytes, built.megabytes), "")
    return both, bench.work / "pruned.trie"


def beside_kenlm(bench):
    yield "Training", "Seconds", "Peak MB", "File MB", "× KenLM"
    rounds, unit = range(bench.size(_ROUNDS, 1)), None
    with bench.optional():
        run, file = min(_kenlm(bench) for _ in rounds)
        yield "KenLM `lmplz`, `build_binary trie`", *_cells(run, file), 1
        unit = run.seconds
    for label, release, times in ("", bench, rounds), (", baseline", bench.baseline, [0]):
        for name, options in _KINDS.items() if release else ():
            run, file = min(_train(release, bench.train_text, *options) for _ in times)
            yield name + label, *_cells(run, file), f"{run.seconds / unit:.2f}" if unit else "–"
            if not options:
                release.cache_model("swiftkey", file)


def other_inputs(bench):
    yield "Source", "Seconds", "Peak MB", "File MB"
    yield "100 KB", *_cells(*_train(bench, bench.text("small.txt", bench.prose(100_000))))
    text = bench.train_text.read_text("utf-8")
    lines = list(islice(cycle(text.splitlines()), bench.size(100_000, 500)))
    (folder := bench.work / "many").mkdir()
    for at in range(0, len(lines), 5):
        (folder / f"{at:05}.txt").write_text("\n".join(lines[at : at + 5]), "utf-8")
    yield "20,000 files", *_cells(*_train(bench, folder))
    yield "The same as one file", *_cells(*_train(bench, bench.text("one.txt", "\n".join(lines))))
    yield "The same as one line", *_cells(*_train(bench, bench.text("one.txt", " ".join(lines))))
    bomb = bench.work / "bomb.gz"
    bomb.write_bytes(gzip.compress(b"all work and no play\n" * 10**6) * 500)
    yield "A gzip bomb of 10 GB, refused", *_cells(*_train(bench, bomb, status=1))
    mail, home = bench.work / "mail.mbox", bench.new_home()
    write_mailbox(mail, lines, bench.size(200_000_000, 500_000))
    yield "A mailbox of 200 MB", *_cells(*_train(bench, mail, "--from", OWNER))
    learned = bench.run("ngram-model", "learn", mail, "--from", OWNER, home=home)
    yield "`learn` of that mailbox", *_cells(learned, home / "personal.db")


def _remapped_copies(source, path):
    """Each copy shuffles words among those of like frequency and renames some rare ones."""
    pieces = pl.Series([source.read_text("utf-8").replace("\n", " \n ")]).str.split(" ").explode()
    ranked = pieces.value_counts(sort=True).to_series()
    ranks = pieces.cast(pl.Enum(ranked)).to_physical().to_numpy()
    random, places = np.random.default_rng(0), np.arange(len(ranked))
    with path.open("w", encoding="utf-8") as out:
        for copy in range(_COPIES):
            words = ranked[
                np.argsort(places * (1 + (places > 20) * (copy > 0) * random.random(len(places))))
            ]
            renamed = pl.Series((places > 50_000) & (random.random(len(places)) < 0.3 * (copy > 0)))
            words = (chr(ord("a") + copy) + words).zip_with(renamed, words)
            out.write(words[ranks].str.join(" ")[0])


def larger_corpus(bench):
    if not bench.options.corpora:
        raise Missing("it needs `CORPORA=`, since the stand-in text is too short to show growth.")
    yield "Default training", "Seconds", "Peak MB", "File MB", "`serve`, p50 / p99 ms"
    large = bench.cached("copies.txt", lambda path: _remapped_copies(bench.train_text, path))
    run, path = _train(bench, large)
    seconds = answer_seconds(bench, bench.test_text, [*SERVE, "--model", path], 2000)
    yield f"{_COPIES} times the text", *_cells(run, path), percentiles(seconds)
