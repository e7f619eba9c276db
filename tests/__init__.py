"""The tests run under the same settings as the commands. See `cli/running.py` for the reasons."""

import gc
import os

gc.set_threshold(200_000)
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy reads it at import, which comes after this
