"""Installs the transformer in a process of its own, so that the editor stays small and quick."""

import sys
from functools import partial

from ngram_tui.child import serve_job
from ngram_tui.trainer.transformer.install import install

serve_job(partial(install, sys.argv[1]))
