"""Builds the starter for `predictor.starter`, which runs this as a process of its own.

Each line of output is a JSON report. A failure is the last line on standard error.
"""

import json
import sys
from pathlib import Path

from ngram_tui.errors import NgramError
from ngram_tui.trainer.starters.english import build_starter

try:
    build_starter(Path(sys.argv[1]), lambda *report: print(json.dumps(report), flush=True))
except NgramError as error:
    sys.exit(str(error))
