"""Builds a starter, or installs the transformer, for a process that must stay light."""

import sys
from functools import partial
from pathlib import Path

from ngram_tui.child import serve_job

job, name, *code = sys.argv[1:]
if job == "transformer":
    from ngram_tui.trainer.starters.transformer import install

    serve_job(partial(install, name))
elif code == ["en"]:
    from ngram_tui.trainer.starters.english import build_starter

    serve_job(partial(build_starter, Path(name)))
else:
    from ngram_tui.trainer.starters.other_languages import build_from_frequencies

    serve_job(partial(build_from_frequencies, Path(name), code[0]))
