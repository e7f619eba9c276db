"""Builds the starter, or installs the transformer, for a process that must stay light."""

import sys
from functools import partial
from pathlib import Path

from ngram_tui.child import serve_job

if sys.argv[1] == "starter":
    from ngram_tui.trainer.starters.english import build_starter

    serve_job(partial(build_starter, Path(sys.argv[2])))
else:
    from ngram_tui.trainer.starters.transformer import install

    serve_job(partial(install, sys.argv[2]))
