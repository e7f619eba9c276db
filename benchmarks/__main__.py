"""Runs the benchmarks and prints Markdown tables. Run it on a quiet machine."""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks import (
    accuracy,
    agreement,
    commands,
    editor,
    harm,
    interfaces,
    presses,
    training,
    transformer,
)
from benchmarks.bench import Bench

SECTIONS = {
    "training": training.beside_kenlm,
    "inputs": training.other_inputs,
    "scale": training.ten_times,
    "agreement": agreement.with_lmplz,
    "accuracy": accuracy.beside_peers,
    "methods": accuracy.methods,
    "writer": accuracy.one_writer,
    "languages": accuracy.languages,
    "phrases": accuracy.phrases,
    "transformer": transformer.beside_gpt2,
    "transformer-keys": transformer.at_the_keys,
    "presses": presses.each_text,
    "harm": harm.each_model,
    "editor": editor.keys,
    "screens": editor.screens,
    "commands": commands.each_command,
    "interfaces": interfaces.each_interface,
    "trained-peers": accuracy.trained_peers,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"default: all of {', '.join(SECTIONS)}")
    for name in ("corpora", "yardstick", "peers"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--work", type=Path, help="keeps models between runs")
    given = parser.parse_args()
    if unknown := set(given.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")
    for needed in (
        given.corpora / "swiftkey-test.txt",
        given.yardstick / "score.py",
        given.peers / "bin",
    ):
        if not needed.exists():
            parser.error(f"{needed} is missing; docs/figures.md says what each folder holds")
    with tempfile.TemporaryDirectory() as scratch:
        folders = [given.corpora, given.yardstick, given.peers, given.work or Path(scratch)]
        bench = Bench(*(folder.resolve() for folder in folders))
        bench.work.mkdir(exist_ok=True)
        os.chdir(bench.work)
        os.environ["NGRAM_HOME"] = str(bench.work / "home")
        os.environ.pop("NGRAM_MODEL", None)
        bench.run("ngram-model", "predict", "builds the starter")
        for name in given.sections or SECTIONS:
            print(f"\n## {name}\n")
            for place, row in enumerate(SECTIONS[name](bench)):
                print("|", " | ".join(map(str, row)), "|", flush=True)
                if not place:
                    print("| --- " * len(row) + "|")


main()
