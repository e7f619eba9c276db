"""The time of one key through the library, `serve` and the language server."""

import json
import subprocess

from benchmarks.bench import BIN, percentiles, timed
from ngram_tui.predictor import Document, Predictor
from tests.language_client import language_client

_KEYS = 1500


def _library(options, document, typed):
    with Predictor(*options[1:]) as predictor:
        text = Document(document)

        def press(key):
            predictor.suggest_at(text, text.replace(text.end, text.end, key))

        return [timed(press, key) for key in typed]


def _through_pipe(command, document, typed):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:

        def ask(request):
            print(request, file=process.stdin, flush=True)
            process.stdout.readline()

        texts = (document + typed[:end] for end in range(len(typed)))
        return [timed(ask, json.dumps({"text": text, "k": 5})) for text in texts]


def _serve(options, document, typed):
    return _through_pipe([BIN / "ngram-model", "serve", *options], document, typed)


def _language_server(options, document, typed):
    line = document.count("\n")
    with language_client("file:///note.txt", *options) as client:
        client.open(document)

        def press(column):
            client.change(line, column, column, typed[column])
            client.items("inlineCompletion", line, column + 1)

        return [timed(press, column) for column in range(len(typed))]


def each_interface(bench):
    models = bench.models()
    yield "One key, p50 / p99 ms", *models
    typed = bench.prose(60_000)[-_KEYS:].replace("\n", " ").encode("ascii", "ignore").decode()
    documents = {"empty": "", "1 MB": bench.prose(1_000_000) + "\n"}
    for name, measure in ("library", _library), ("`serve`", _serve), ("`lsp`", _language_server):
        for size, document in documents.items():
            # The first key also opens the model and counts the document.
            yield (
                f"{name}, {size}",
                *(
                    percentiles(measure(options, document, typed)[1:])
                    for options in models.values()
                ),
            )
    for name, command in bench.shipped_peers().items():
        yield f"{name}, empty", percentiles(_through_pipe(command, "", typed)[1:]), "", ""
