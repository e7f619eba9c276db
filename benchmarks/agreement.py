"""Checks Kneser-Ney against KenLM's, n-gram by n-gram."""

import re

import polars as pl

from benchmarks.peer_commands import kenlm_tool


def _entries(path):
    rows = pl.read_csv(
        path,
        separator="\t",
        quote_char=None,
        has_header=False,
        schema={"probability": pl.String, "ngram": pl.String, "backoff": pl.Float64},
        missing_columns="insert",
    )
    return rows.drop_nulls("ngram").select(
        "ngram", pl.col("probability").cast(pl.Float64), pl.col("backoff").fill_null(0)
    )


def with_lmplz(bench):
    yield "`--raw`, order 5", "N-grams", "Largest difference in log10", "Perplexity: ours", "lmplz"
    lmplz, query = (kenlm_tool(bench, name) for name in ("lmplz", "query"))
    test = bench.test_text.read_text("utf-8")
    lines = bench.train_text.read_text("utf-8").split("\n")
    for size, prune in (20_000, "0"), (100_000, "0,0,1"):
        size = min(size, len(lines))
        source = bench.text("raw.txt", "\n".join(lines[:size]).rstrip("\n") + "\n")
        bench.run("ngram-train", "raw.db", source, "--raw", "--prune", prune, "--replace")
        bench.run("ngram-model", "export", "ours.arpa", "--model", "raw.db", "--replace")
        options = "-o", 5, "-S", "1G", "--prune", *prune.split(",")
        bench.run(lmplz, *options, "--text", source, "--arpa", "theirs.arpa")
        both = _entries("ours.arpa").join(_entries("theirs.arpa"), on="ngram", how="full")
        largest = max(
            (both[name] - both[f"{name}_right"]).abs().max() for name in ("probability", "backoff")
        )
        ours, theirs = (
            float(re.search(r"including OOVs:\s+(\S+)", answer.output)[1])
            for name in ("ours.arpa", "theirs.arpa")
            for answer in [bench.run(query, "-v", "summary", name, input=test)]
        )
        yield (
            f"{size:,} lines, pruned {prune}",
            f"{both.height:,}",
            f"{largest:.1e}",
            f"{ours:.3f}",
            f"{theirs:.3f}",
        )
        if (
            both.drop_nulls().height < both.height
            or largest > 1e-4
            or abs(ours / theirs - 1) > 1e-3
        ):
            raise RuntimeError("the two models disagree")
