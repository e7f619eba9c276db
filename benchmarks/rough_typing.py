"""What is left of rough typing after `correct`, and the keys that typists who slip can save."""

import json
import shutil
import sys

from benchmarks import mend
from benchmarks.bench import ROOT, Missing
from benchmarks.typed import SERVE

_TEXTS = {
    "Tremor, simulated": "tremor",
    "Shorthand, simulated": "shorthand",
    "Children's writing": "children-test",
    "Careful": "careful",
}
_CORRECT = ("ngram-model", "correct", "--json")


def _module(name):
    """The command that runs a module of the benchmarks from any folder."""
    return "env", f"PYTHONPATH={ROOT}", sys.executable, "-m", f"benchmarks.{name}"


def _word_errors(bench, pairs, command):
    output = bench.run(*command, input="\n".join(typed for typed, _ in pairs)).output
    mended = json.loads(output)["text"].split("\n")
    return f"{mend.score(pairs, mended)['wrong_mended']:.1f}"


def word_errors(bench):
    if not (folder := bench.corpora / "mending").is_dir():
        raise Missing("this needs the corpora's `mending` folder.")
    texts = [(folder / f"{name}.tsv").read_text("utf-8").splitlines() for name in _TEXTS.values()]
    sets = [[line.split("\t") for line in lines[: bench.size(len(lines), 3)]] for lines in texts]

    def row(name, command, runner=bench):
        return name, *(_word_errors(runner, pairs, command) for pairs in sets)

    yield "Word errors in 100", *_TEXTS
    untouched = (mend.score(pairs, [typed for typed, _ in pairs]) for pairs in sets)
    yield "As typed", *(f"{each['wrong_typed']:.1f}" for each in untouched)
    for program in ("aspell", "hunspell"):
        with bench.optional():
            if not shutil.which(program):
                raise Missing(f"{program} is not installed. `benchmarks/peers/install` adds it.")
            yield row(
                f"{program.title()}'s first suggestion", (*_module("peers.spell_checker"), program)
            )
    if baseline := bench.baseline:
        yield row("Baseline", _CORRECT, baseline)
    yield row("`correct`", _CORRECT)
    with bench.optional(), bench.with_transformer():
        yield row("`correct`, with the transformer", _CORRECT)


def keys_saved(bench):
    styles = {"careful": "auto", "tremor": "tremor", "shorthand": "shorthand"}

    def saved(style, command, words=3000, runner=bench):
        options = "--style", style, "--words", bench.size(words, 10), "--"
        serve = runner.command_line(command)
        output = runner.run(*_module("shaky"), bench.test_text, *options, *serve).output
        return f"{json.loads(output)['saved']:.1f}"

    def when_told(words):
        return (saved(style, (*SERVE, "--typing", told), words) for style, told in styles.items())

    yield "Keys saved, %", "Words", *map(str.title, styles)
    if baseline := bench.baseline:
        yield "Baseline", "3,000", *(saved(style, SERVE, runner=baseline) for style in styles)
    yield "With `--typing` for the rough styles", "3,000", *when_told(3000)
    with bench.optional(), bench.with_transformer():
        yield "The same, with the transformer", "1,500", *when_told(1500)
