"""The wall time of each command, start-up included."""


def each_command(bench):
    models = bench.models()
    yield "Seconds", *models
    small, large = bench.prose(300), bench.prose(100_000)
    page = bench.text("page.txt", bench.prose(3000))
    jobs = {
        "`predict`": (["predict", small], ""),
        "`predict`, 100 KB of text": (["predict", large], ""),
        "`score`, 300 bytes": (["score"], small),
        "`score`, 100 KB": (["score"], large),
        "`correct`, 300 bytes": (["correct"], small),
        "`correct`, 100 KB": (["correct"], large),
        "`generate`, 60 tokens": (["generate", "--seed", 1], ""),
        "`generate`, 5,000 tokens": (["generate", "--seed", 1, "--length", 5000], ""),
        "`bench`, all methods, 500 words": (["bench", page, "--words", 500], ""),
        "`stats`": (["stats"], ""),
        "`export`": (["export", "out.arpa", "--replace"], ""),
    }

    def seconds(command, text, options):
        if command == ["stats"] and not options:
            return "–"  # the starter has no counts
        times = 5 if command[0] == "predict" else 1
        run = bench.median("ngram-model", *command, *options, input=text, times=times)
        return f"{run.seconds:.2f}"

    for name, job in jobs.items():
        yield name, *(seconds(*job, options) for options in models.values())
    blank = [""] * (len(models) - 1)
    imported = bench.run("ngram-train", "imported.db", "out.arpa", "--replace")
    yield "`ngram-train`, that export", *blank, f"{imported.seconds:.2f}"
    built = bench.run(bench.peers / "bin/build_binary", "trie", "out.arpa", "out.trie")
    yield "KenLM `build_binary`, the same", *blank, f"{built.seconds:.2f}"
    scored = bench.run(bench.peers / "bin/query", "-v", "summary", "out.trie", input=large)
    yield "KenLM `query`, 100 KB", *blank, f"{scored.seconds:.2f}"
    for command in ("ngram-tui", "ngram-train", "ngram-model"):
        yield (
            f"`{command} --help`",
            f"{bench.median(command, '--help', times=5).seconds:.2f}",
            *blank,
        )
    home, book = bench.new_home(), bench.text("book.txt", bench.prose(800_000))
    for name, command in {
        "`learn`, 3 KB": ["learn", page],
        "`learn`, 800 KB": ["learn", book],
        "`words`": ["words"],
        "`forget`": ["forget", "police"],
        "`erase`, 800 KB": ["erase", book],
    }.items():
        yield name, f"{bench.run('ngram-model', *command, home=home).seconds:.2f}", *blank
