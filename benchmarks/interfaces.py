"""The time of one key through the library, `serve` and the language server, and beside peers."""

from benchmarks import peer_commands
from benchmarks.bench import timed
from benchmarks.typed import SERVE, answer_seconds, percentiles, server, trained
from ngram_tui.predictor import Document, Predictor
from tests.language_client import language_client

_KEYS = 1500


def _library(options, document, typed):
    with Predictor(*options[1:]) as predictor:
        text = Document(document)

        def press(key):
            predictor.suggest_at(text, text.replace(text.end, text.end, key))

        return [timed(press, key) for key in typed]


def _serve(bench, command, document, typed):
    with server(bench, command) as ask:
        for end in range(len(typed)):
            ask(document + typed[:end], 5)
    return ask.seconds


def _language_server(options, document, typed):
    line = document.count("\n")
    with language_client("file:///note.txt", *options) as client:
        client.open(document)

        def press(column):
            client.change(line, column, column, typed[column])
            client.items("inlineCompletion", line, column + 1)

        return [timed(press, column) for column in range(len(typed))]


def keys_to_type(bench):
    keys = bench.prose(60_000)[-bench.size(_KEYS, 20) :]
    return keys.replace("\n", " ").encode("ascii", "ignore").decode()


def each_interface(bench):
    models, typed = bench.models(), keys_to_type(bench)
    del models["tiny"]
    yield "One key, p50 / p99 ms", *models
    documents = {"empty": "", "1 MB": bench.prose(1_000_000) + "\n"}
    for name, measure in {
        "Library": _library,
        "`serve`": lambda options, *texts: _serve(bench, [*SERVE, *options], *texts),
        "`lsp`": _language_server,
    }.items():
        for size, document in documents.items():
            # The first key also opens the model and counts the document.
            times = (measure(options, document, typed)[1:] for options in models.values())
            yield f"{name}, {size}", *map(percentiles, times)


def latency(bench):
    releases = [bench, *filter(None, [bench.baseline])]
    yield ("One answer", "p50 / p99 ms", "Baseline")[: 1 + len(releases)]
    typed, text, novel = keys_to_type(bench), bench.test_text, bench.corpora / "one-writer-past.txt"
    for name, measure in {
        "first 1,500 keys": lambda each: _serve(each, trained(each), "", typed),
        "2,000 words of test text": lambda each: answer_seconds(each, text, trained(each), 2000),
        "5,000 words of one document": lambda each: answer_seconds(
            each, novel, trained(each), 5000, is_whole=True
        ),
    }.items():
        yield f"Trained, {name}", *(percentiles(measure(each)) for each in releases)
    for name, command in {"Untrained": lambda _: SERVE, **peer_commands.SHIPPED}.items():
        with bench.optional():
            yield f"{name}, first 1,500 keys", percentiles(_serve(bench, command(bench), "", typed))
    with bench.optional(), bench.with_transformer():
        seconds = answer_seconds(bench, text, trained(bench), 500)
        yield "Trained, with the transformer, 500 words", percentiles(seconds)
    with bench.optional():
        seconds = answer_seconds(bench, text, peer_commands.gpt2(bench), 50)
        yield "GPT-2 on one thread, 50 words", percentiles(seconds)
