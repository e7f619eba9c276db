"""Builds a starter in a process of its own, so that the caller stays small and quick."""

import sys
from functools import partial
from pathlib import Path

from ngram_tui.child import serve_job

path, code, sentences = sys.argv[1:]
if code == "en":
    from ngram_tui.trainer.starters.english import build_starter

    serve_job(partial(build_starter, Path(path)))
else:
    from ngram_tui.trainer.starters.other_languages import build_other_starter

    serve_job(partial(build_other_starter, Path(path), code, Path(sentences)))
