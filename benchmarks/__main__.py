"""Runs the benchmarks, and writes their tables into a copy of docs/figures.md."""

import argparse
import compileall
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from benchmarks.bench import ROOT, Bench
from benchmarks.corpora import FILES
from benchmarks.report import Report, table
from benchmarks.sections import SECTIONS, TIMED, UNTIMED, measure
from ngram_tui.storage.files import locations


def _path(given):
    # A virtual environment's Python is a link, which must not be followed.
    return locations.expanded(given).absolute()


def _options():
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("sections", nargs="*", help=f"default: all of {', '.join(SECTIONS)}")
    add("--corpora", type=_path, help="the folder of texts; default: Python's docstrings")
    add("--peers", type=_path, default=ROOT / ".bench/peers", help="has KenLM's tools in bin/")
    add("--torch", type=_path, help="a Python that has torch and transformers")
    add(
        "--transformer",
        type=_path,
        action="append",
        dest="transformers",
        default=[locations.transformer().absolute()],
        help="an installed transformer's folder",
    )
    add("--download", action="store_true", help="fetch the transformers and GPT-2 if need be")
    add("--baseline", type=_path, help="the bin folder of an earlier release, to time as well")
    add("--work", type=_path, help="keeps models and trained peers between runs")
    add("--report", type=_path, default=ROOT / ".bench/figures.md", help="the page to write")
    add("--quick", action="store_true", help="only check that it all runs, on tiny inputs")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")
    needed = [options.torch, options.baseline and options.baseline / "ngram-model"]
    needed += [options.corpora / name for name in FILES if options.corpora]
    for path in filter(None, [*needed, *options.transformers[1:]]):
        if not path.exists():
            parser.error(f"{path} is missing")
    if options.report.exists() and "<!-- /run -->" not in options.report.read_text("utf-8"):
        parser.error(f"{options.report} exists and is not a figures page")
    return options


def _pool(at_once):
    """Make threads that each keep to their own cores, as do the processes that they start.

    The transformer runs a thread on every core that it may use, so two would slow each other.
    """
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    if len(cores) < at_once:
        return ThreadPoolExecutor(at_once)
    shares = [cores[place::at_once] for place in range(at_once)]
    return ThreadPoolExecutor(at_once, initializer=lambda: os.sched_setaffinity(0, shares.pop()))


def _results(bench):
    for names, at_once in (TIMED, 1), (UNTIMED, 2):
        pool = _pool(at_once)
        chosen = [name for name in names if name in (bench.options.sections or names)]
        running = {pool.submit(measure, name, bench): name for name in chosen}
        try:
            yield from ((running[done], done.result()) for done in as_completed(running))
        finally:
            pool.shutdown(cancel_futures=True)


def main():
    options, began, failed = _options(), time.monotonic(), []
    report = Report(options)
    # Under PYTHONDONTWRITEBYTECODE, every start would compile the source again.
    compileall.compile_dir(Path(locations.__file__).parents[2], quiet=1)
    print(report.conditions, flush=True)
    with tempfile.TemporaryDirectory(prefix="ngram-bench-") as scratch:
        options.scratch = Path(scratch)
        os.environ.pop("NGRAM_MODEL", None)
        os.environ["NGRAM_HOME"] = f"{scratch}/home"
        os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"
        if not options.download:
            os.environ["HF_HUB_OFFLINE"] = "1"
        bench = Bench(options, options.scratch)
        bench.new_home()  # builds the starter
        for name, result in _results(bench):
            report.fill(name, table(result))
            print(f"\n## {name} ({result.seconds:.0f} s)\n\n{table(result)}", flush=True)
            failed += [name] * result.has_failed
    print(f"\nWrote {options.report} in {(time.monotonic() - began) / 60:.0f} min.")
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


main()
