"""Every section, and how one is run. A section yields its table's headings, then its rows."""

import os
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from typing import NamedTuple

from benchmarks import (
    accuracy,
    agreement,
    commands,
    commits,
    conversation,
    editor,
    harm,
    input_method,
    interfaces,
    languages,
    mend_delay,
    phrases,
    presses,
    rough_typing,
    slips,
    sources,
    training,
    transformer,
    transformer_agreement,
)

# These measure time, so they run one at a time.
TIMED = {
    "training": training.beside_kenlm,
    "inputs": training.other_inputs,
    "scale": training.larger_corpus,
    "bulk": commands.in_bulk,
    "commands": commands.each_command,
    "home": commands.without_a_model,
    "latency": interfaces.latency,
    "interfaces": interfaces.each_interface,
    "input-method": input_method.keys_and_rest,
    "editor": editor.keys,
    "large-texts": editor.large,
    "screens": editor.screens,
    "transformer-keys": transformer.at_the_keys,
    "recall": conversation.recall,
    "mend-delay": mend_delay.after_full_stop,
}
# These report no time, so they run two at once, the longest first.
UNTIMED = {
    "gpt2": accuracy.beside_gpt2,
    "accuracy": accuracy.headline,
    "mending": rough_typing.word_errors,
    "shaky": rough_typing.keys_saved,
    "keyboards": accuracy.beside_keyboards,
    "languages": languages.each_language,
    "long-document": accuracy.long_document,
    "presses": presses.each_text,
    "talk": conversation.replies,
    "commits": commits.with_diff,
    "presses-with-slips": presses.with_slips,
    "methods": accuracy.methods,
    "writer": accuracy.one_writer,
    "sources": sources.one_by_one,
    "slips": slips.planted,
    "phrases": phrases.each_model,
    "transformer-agreement": transformer_agreement.with_publisher,
    "agreement": agreement.with_lmplz,
    "harm": harm.each_model,
}
SECTIONS = TIMED | UNTIMED


class Result(NamedTuple):
    rows: list[list[str]]
    notes: list[str]
    has_failed: bool = False
    seconds: float = 0


def _measure(name, bench):
    began, rows, has_failed = time.perf_counter(), [], False
    os.chdir(bench.work)
    try:
        with bench.optional(), bench.using_home(bench.work / "home"):
            for row in SECTIONS[name](bench):
                rows.append([str(cell) for cell in row])
    except (Exception, SystemExit):
        print(f"{name} failed:", traceback.format_exc(), sep="\n", file=sys.stderr)
        has_failed = True
    return Result(rows, list(dict.fromkeys(bench.notes)), has_failed, time.perf_counter() - began)


def measure(name, bench):
    """Run a section in a new process, so that its caches or a crash cannot affect the others."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        try:
            return process.submit(_measure, name, bench).result()
        except BrokenProcessPool:
            return Result([], [], has_failed=True)
