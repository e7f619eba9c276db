"""Writes the figures page: docs/figures.md, with each marked block filled from this run."""

import os
import platform
import re
import subprocess
from datetime import date
from pathlib import Path

from benchmarks.bench import ROOT

PAGE = ROOT / "docs" / "figures.md"
BLOCK = re.compile(r"^<!-- ([a-z0-9-]+) -->\n(.*?)^<!-- /\1 -->", re.MULTILINE | re.DOTALL)


def table(result):
    paragraphs = [*result.notes, *["**This section failed.**"] * result.has_failed]
    if len(result.rows) > 1:
        headings, *rows = result.rows
        rows = [headings, ["---"] * len(headings), *rows]
        lines = (f"| {' | '.join(row + [''] * (len(headings) - len(row)))} |" for row in rows)
        paragraphs.insert(0, "\n".join(lines))
    return "\n\n".join(paragraphs)


def _commit(folder):
    """Name the commit that is measured. Edits to the figures page do not count as changes."""
    ask = {"shell": True, "cwd": folder, "capture_output": True, "text": True}
    commit = subprocess.run("git rev-parse --short HEAD", **ask).stdout.strip()
    changed = subprocess.run("git diff --name-only HEAD -- :/ :^/docs", **ask).stdout
    return f"commit {commit}" + " with changes" * bool(changed) if commit else "an unknown commit"


def _processor():
    info = Path("/proc/cpuinfo")
    found = info.exists() and re.search(r"model name\s*: (.*)", info.read_text())
    return found[1] if found else platform.machine()


def _conditions(options):
    sentences = [
        f"{', '.join(f'`{name}`' for name in options.sections) or 'Everything'} was measured on"
        f" {date.today()} at {_commit(ROOT)}, on {os.cpu_count()} cores ({_processor()}), with"
        f" {platform.system()} and Python {platform.python_version()}."
    ]
    if options.baseline:
        sentences.append(f"The baseline is {_commit(options.baseline)}.")
    if not options.corpora:
        sentences.append(
            "**No corpora were given: the docstrings of Python's standard library stand in for"
            " SwiftKey, the test text and the novel.**"
        )
    if options.quick:
        sentences.append("**This was a quick check on tiny inputs: its figures mean nothing.**")
    return " ".join(sentences)


class Report:
    """The figures page. A whole run clears every table, and a partial run only its own."""

    def __init__(self, options):
        self._path, self.conditions = options.report, _conditions(options)
        self._blocks = {}
        if options.sections and self._path.exists():
            found = BLOCK.findall(self._path.read_text("utf-8"))
            self._blocks = {name: text.strip() for name, text in found}
        self.fill("run", f"{self._blocks.get('run', '')}\n\n{self.conditions}".strip())

    def fill(self, name, text):
        self._blocks[name] = text

        def block(found):
            text = self._blocks.get(found[1], "Not measured.")
            return f"<!-- {found[1]} -->\n\n{text}\n\n<!-- /{found[1]} -->"

        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.write_text(BLOCK.sub(block, PAGE.read_text("utf-8")), "utf-8")
