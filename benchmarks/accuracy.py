"""Accuracy and keystrokes saved, as `benchmarks.score` counts them."""

from benchmarks import peer_commands
from benchmarks.typed import HEADINGS, SERVE, accuracy, trained
from ngram_tui.predictor.neural.installation import PUBLISHED
from ngram_tui.predictor.registry import METHODS

_PLAIN = ("--method", "kneser-ney", "--no-starter")


def headline(bench):
    yield "Test text", *HEADINGS
    text, commands = bench.test_text, {"Trained": trained(bench), "Untrained": SERVE}
    for name, command in commands.items():
        with bench.optional(), bench.with_transformer():
            yield f"{name}, with the transformer", *accuracy(bench, text, command)
        yield name, *accuracy(bench, text, command)
    yield "Trained, `kneser-ney` alone", *accuracy(bench, text, trained(bench, *_PLAIN))
    with bench.optional():
        yield "KenLM 5-gram, trained, unpruned", *accuracy(bench, text, peer_commands.kenlm(bench))


def long_document(bench):
    yield "One long document", *HEADINGS
    novel, command = bench.corpora / "one-writer-past.txt", trained(bench)
    for words in 10_000, 2000:
        yield "Trained", *accuracy(bench, novel, command, words, is_whole=True)
    with bench.optional(), bench.with_transformer():
        yield "Trained, with the transformer", *accuracy(bench, novel, command, 2000, is_whole=True)
    with bench.optional():
        kenlm = peer_commands.kenlm(bench)
        yield "KenLM 5-gram, trained, unpruned", *accuracy(bench, novel, kenlm, 2000, is_whole=True)


def beside_keyboards(bench):
    """This uses fewer words, since Onboard and Presage take 25 ms an answer once trained."""
    yield "Test text", *HEADINGS
    for name, command in {
        **peer_commands.SHIPPED,
        "ngram-tui, untrained": lambda _: SERVE,
        "Onboard, trained": peer_commands.onboard,
        "Presage, trained": peer_commands.presage,
        "ngram-tui, trained": trained,
    }.items():
        with bench.optional():
            yield name, *accuracy(bench, bench.test_text, command(bench), 1000)


def beside_gpt2(bench):
    yield "Test text", *HEADINGS
    with bench.optional():
        yield "GPT-2 alone", *accuracy(bench, bench.test_text, peer_commands.gpt2(bench), 2000)
    for name in reversed(PUBLISHED):
        with bench.optional(), bench.with_transformer(name):
            label = f"Trained, with {name.partition('/')[2]}"
            yield label, *accuracy(bench, bench.test_text, trained(bench), 2000)


def methods(bench):
    yield "Test text", *HEADINGS
    for name in METHODS:
        if name == "multi-weighted":  # slow, and it needs a model of its own
            model = bench.model("patterns", None, "--all-patterns")
            command, words = [*SERVE, "--model", model, "--method", name], 1000
        elif name == "stored":
            command, words = [*SERVE, "--method", name], 5000
        else:
            options = () if name == "blend" else ("--method", name, "--no-starter")
            command, words = trained(bench, *options), 5000
        label = f"`{name}`" + ", the starter" * (name == "stored")
        yield label, *accuracy(bench, bench.test_text, command, words)


def one_writer(bench):
    yield "The novel's last fifth", *HEADINGS
    past, rest = (bench.corpora / f"one-writer-{part}.txt" for part in ("past", "next"))
    yield "Untrained", *accuracy(bench, rest, SERVE, 5000)
    with bench.using_home(bench.new_home()):
        bench.run("ngram-model", "learn", past)
        yield "After `learn` of the earlier chapters", *accuracy(bench, rest, SERVE, 5000)
    pages = bench.text("pages.txt", past.read_text("utf-8")[:10_000])
    for name, source in ("the earlier chapters", past), ("three pages of them", pages):
        command = [*SERVE, "--model", bench.model(source.stem, source)]
        yield f"Trained on {name}", *accuracy(bench, rest, command, 5000)
