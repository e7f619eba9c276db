"""The wall time of each command, start-up included."""

from benchmarks.peer_commands import kenlm_tool
from benchmarks.peers.tokens import write_tokens


def _bulk_runs(bench):
    model = "--model", bench.model("swiftkey")
    page, arpa = bench.text("page.txt", bench.prose(3000)), bench.work / "out.arpa"
    text = bench.test_text.read_text("utf-8")
    bench.new_home()  # so that no command is timed while it builds the starter
    return {
        "`score`, the test text": bench.run("ngram-model", "score", *model, input=text),
        "`correct`, 100 KB": bench.run(
            "ngram-model", "correct", *model, input=bench.prose(100_000)
        ),
        "`bench`, all methods, 500 words": bench.median(
            "ngram-model", "bench", page, "--words", bench.size(500, 10), *model
        ),
        "`export`": bench.run("ngram-model", "export", arpa, "--replace", *model),
        "Importing that file": bench.median("ngram-train", "imported.db", arpa, "--replace"),
    }


def _kenlm_runs(bench):
    built = bench.median(kenlm_tool(bench, "build_binary"), "trie", "out.arpa", "out.trie")
    write_tokens(bench.test_text, tokens := bench.work / "test.tokens")
    query = kenlm_tool(bench, "query"), "-v", "sentence", "out.trie"
    return {
        "`score`, the test text": bench.median(*query, input=tokens.read_text("utf-8"), times=5),
        "Importing that file": built,
    }


def in_bulk(bench):
    ours, others = _bulk_runs(bench), {}
    with bench.optional():
        others["KenLM"] = _kenlm_runs(bench)
    if baseline := bench.baseline:
        others["Baseline"] = _bulk_runs(baseline)

    def cell(run):
        return f"{run.seconds:.2f} s, {run.megabytes:.0f} MB"

    yield "SwiftKey model", "ngram-tui", *(each for name in others for each in (name, "× that"))
    for job, run in ours.items():
        row = [job, cell(run)]
        for runs in others.values():
            other = runs.get(job)
            row += [cell(other), f"{run.seconds / other.seconds:.2f}"] if other else ["", ""]
        yield row


def each_command(bench):
    models = bench.models()
    yield "Seconds", *models
    small, large = bench.prose(300), bench.prose(100_000)
    jobs = {
        "`predict`": (["predict", small], ""),
        "`predict`, after 100 KB": (["predict", large], ""),
        "`score`, 300 bytes": (["score"], small),
        "`score`, 100 KB": (["score"], large),
        "`correct`, 300 bytes": (["correct"], small),
        "`correct`, 10 KB": (["correct"], bench.prose(10_000)),
        "`generate`, 60 tokens": (["generate", "--seed", 1], ""),
        "`generate`, 1,000 tokens": (["generate", "--seed", 1, "--length", 1000], ""),
        "`stats`": (["stats"], ""),
    }

    def seconds(command, text, options):
        if command == ["stats"] and not options:
            return "–"  # the starter has no counts
        times = 3 if command[0] == "predict" else 1
        run = bench.median("ngram-model", *command, *options, input=text, times=times)
        return f"{run.seconds:.2f}"

    for name, job in jobs.items():
        yield name, *(seconds(*job, options) for options in models.values())


def without_a_model(bench):
    """Time the commands that take no model, one after another in a new home."""
    yield "In a new home, in turn", "Seconds", "Peak MB"
    page, book = bench.text("page.txt", bench.prose(3000)), bench.prose(800_000)
    listed = sorted({word for word in book.split() if word.isalpha()})[:10_000]
    book, word_list = bench.text("book.txt", book), bench.text("list.txt", "\n".join(listed))
    for name, command in {
        "`--help`": ["--help"],
        "Building the English starter": ["predict", "a"],
        "Building the German starter": ["predict", "a", "--language", "de"],
        "`add`, one word": ["add", "woodjit"],
        f"`add`, {len(listed):,} words": ["add", "--from", word_list],
        "`snippet`": ["snippet", "addr", "1 Long Road"],
        "`learn`, 3 KB": ["learn", page],
        "`learn`, 800 KB": ["learn", book],
        "`words`": ["words"],
        "`forget`": ["forget", "message"],
        "`erase`, 800 KB": ["erase", book],
    }.items():
        run = bench.run("ngram-model", *command, home=bench.work / "new-home")
        yield name, f"{run.seconds:.2f}", f"{run.megabytes:.0f}"
