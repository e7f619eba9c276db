"""Training time and memory."""

import gzip
import re

import numpy as np
import polars as pl

from benchmarks.bench import Run

PLAIN = ("--plain", "--prune", "0,0,1")
_ROUNDS = 3
_TOKEN = re.compile(r"\w+(?:'\w+)*|[^\w\s\x00-\x1f]")


def _row(name, run, file, unit=None):
    ratio = [f"{run.seconds / unit:.2f}"] if unit else []
    size = f"{file.stat().st_size / 1e6:.0f}" if file.exists() else "–"
    return name, f"{run.seconds:.1f}", *ratio, f"{run.megabytes:.0f}", size


def _train(bench, name, *arguments, **options):
    (path := bench.work / f"{name}.db").unlink(missing_ok=True)
    return bench.run("ngram-train", path, *arguments, **options), path


def _kenlm(bench):
    if not (tokens := bench.work / "train.tok").exists():
        with (
            bench.train_text.open(encoding="utf-8") as text,
            tokens.open("w", encoding="utf-8") as out,
        ):
            out.writelines(
                " ".join(_TOKEN.findall(line.replace("’", "'").lower())) + "\n" for line in text
            )
    tools = bench.peers / "bin"
    options = "-o", 5, "-S", "4G", "--prune", 0, 0, 1
    counted = bench.run(tools / "lmplz", *options, "--text", tokens, "--arpa", "pruned.arpa")
    built = bench.run(tools / "build_binary", "trie", "pruned.arpa", "pruned.trie")
    both = Run(counted.seconds + built.seconds, max(counted.megabytes, built.megabytes), "")
    return both, bench.work / "pruned.trie"


def beside_kenlm(bench):
    yield "Median of three", "Seconds", "× KenLM", "Peak MB", "File MB"
    jobs = {
        "KenLM `lmplz`, `build_binary trie`": lambda: _kenlm(bench),
        "`--plain --prune 0,0,1`": lambda: _train(bench, "plain", bench.train_text, *PLAIN),
        "default": lambda: _train(bench, "swiftkey", bench.train_text),
    }
    rounds = [[job() for job in jobs.values()] for _ in range(_ROUNDS)]
    medians = [sorted(results)[_ROUNDS // 2] for results in zip(*rounds, strict=True)]
    for name, (run, file) in zip(jobs, medians, strict=True):
        yield _row(name, run, file, medians[0][0].seconds)


def other_inputs(bench):
    yield "Source", "Seconds", "Peak MB", "File MB"
    yield _row("100 KB", *_train(bench, "input", bench.text("small.txt", bench.prose(100_000))))
    text = bench.train_text.read_text("utf-8")
    lines = text.split("\n")[:100_000]
    (folder := bench.work / "many").mkdir(exist_ok=True)
    for at in range(20_000):
        (folder / f"{at:05}.txt").write_text("\n".join(lines[5 * at : 5 * at + 5]), "utf-8")
    yield _row("20,000 files", *_train(bench, "input", folder))
    yield _row(
        "the same as one file", *_train(bench, "input", bench.text("one.txt", "\n".join(lines)))
    )
    for name, end in ("50 MB in lines", "\n"), ("50 MB in one line", " "):
        source = bench.text("fifty.txt", text[:50_000_000].replace("\n", end))
        yield _row(name, *_train(bench, "input", source))
    (bomb := bench.work / "bomb.gz").write_bytes(
        gzip.compress(b"all work and no play\n" * 10**6) * 500
    )
    yield _row("a gzip bomb of 10 GB, refused", *_train(bench, "input", bomb, status=1))
    home = bench.work / "empty-home"
    (home / "starter.db").unlink(missing_ok=True)
    yield _row(
        "building the starter",
        bench.run("ngram-model", "predict", "a", home=home),
        home / "starter.db",
    )


def _remapped_copies(bench, copies):
    """Each copy shuffles words among those of like frequency and renames some rare ones."""
    path = bench.work / "tenfold.txt"
    if path.exists():
        return path
    pieces = (
        pl.Series([bench.train_text.read_text("utf-8").replace("\n", " \n ")])
        .str.split(" ")
        .explode()
    )
    ranked = pieces.value_counts(sort=True).to_series()
    ranks = pieces.cast(pl.Enum(ranked)).to_physical().to_numpy()
    random, places = np.random.default_rng(0), np.arange(len(ranked))
    with path.open("w", encoding="utf-8") as out:
        for copy in range(copies):
            words = ranked[
                np.argsort(places * (1 + (places > 20) * (copy > 0) * random.random(len(places))))
            ]
            renamed = pl.Series((places > 50_000) & (random.random(len(places)) < 0.3 * (copy > 0)))
            words = (chr(ord("a") + copy) + words).zip_with(renamed, words)
            out.write(words[ranks].str.join(" ")[0])
    return path


def ten_times(bench):
    yield "Training", "Seconds", "× the time at 13 M", "Peak MB", "File MB", "`serve` p50 / p99 ms"
    large = _remapped_copies(bench, 10)
    for kind, options in ("plain", PLAIN), ("default", ()):
        unit = None
        for size, source in ("13 M words", bench.train_text), ("130 M words", large):
            run, path = _train(bench, "scale", source, *options)
            unit = unit or run.seconds
            found = bench.score(
                bench.test_text, ["ngram-model", "serve", "--model", path], "--words", 4000
            )
            yield (
                *_row(f"{kind}, {size}", run, path, unit),
                f"{found['p50_ms']:.2f} / {found['p99_ms']:.2f}",
            )
    path.unlink()
