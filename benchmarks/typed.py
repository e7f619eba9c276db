"""Runs `benchmarks.score` on a text and formats the result, for the rows of several tables."""

import json
from contextlib import closing

from filelock import FileLock

from benchmarks.bench import digest
from benchmarks.score import Server, documents_of, figures, percentile_ms, tallies

SERVE = ("ngram-model", "serve")
HEADINGS = ("Words", "top1", "top3", "saved1", "saved3", "cased", "steady")
_NOTED_EVERY = 1000  # words


def trained(bench, *options):
    return [*SERVE, "--model", bench.model("swiftkey"), *options]


def server(bench, command):
    return closing(Server(bench.command_line(command), bench.environment()))


def accuracy(bench, text, command, words=10_000, is_whole=False):
    """The cells under HEADINGS. They are cached at every 1,000 words, for shorter rows to reuse."""
    words, home = bench.size(words, 30), bench.environment()["NGRAM_HOME"]
    record = bench.work / f"{digest(text, bench.command_line(command), is_whole, home)}.json"
    with FileLock(f"{record}.lock"):
        known = json.loads(record.read_text()) if record.exists() else {}
        if str(words) not in known:
            with server(bench, command) as ask:
                for tally in tallies(ask, documents_of(text, is_whole), words):
                    if tally["words"] % _NOTED_EVERY == 0:
                        known.setdefault(str(tally["words"]), figures(tally))
            known[str(words)] = figures(tally)
            record.write_text(json.dumps(known))
    count, *shares = known[str(words)].values()
    return f"{count:,}", *(f"{share:.2f}" for share in shares)


def answer_seconds(bench, text, command, words, is_whole=False):
    with server(bench, command) as ask:
        for _ in tallies(ask, documents_of(text, is_whole), bench.size(words, 30)):
            pass
    return ask.seconds


def percentiles(seconds):
    return f"{percentile_ms(seconds, 0.5):.2f} / {percentile_ms(seconds, 0.99):.2f}"
