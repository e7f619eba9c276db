"""A sound card that writes to a file, so that tests hear what a listener would."""

import os
import shutil

import numpy as np
import pytest

_ALSA = 'pcm.!default {{ type file  slave.pcm {{ type null }}  file "|cat >> {path}" }}\n'


def needs(*programs):
    """Skip a test where a program is missing. In CI that is a failure instead."""
    missing = [name for name in programs if not shutil.which(name)]
    is_skipped = bool(missing) and "NGRAM_TEST_SOUND" not in os.environ
    return pytest.mark.skipif(is_skipped, reason=f"needs {' and '.join(missing)}")


def sound_card(folder, is_present=True):
    """The file that gets the samples, and the environment in which programs play into it."""
    path, settings = folder / "heard.raw", folder / "alsa.conf"
    settings.write_text(_ALSA.format(path=path) if is_present else "")
    # No sound server lives at these paths, so programs turn to ALSA and leave the real one alone.
    nowhere = {"PULSE_SERVER": f"unix:{folder}/none", "PIPEWIRE_REMOTE": f"{folder}/none"}
    return path, {"ALSA_CONFIG_PATH": str(settings), **nowhere}


def loud_seconds(path):
    """For how long a recording at 22,050 Hz is louder than a thirtieth of full scale."""
    samples = np.fromfile(path, np.int16).astype(float)
    frames = samples[: len(samples) // 441 * 441].reshape(-1, 441)
    return (frames.std(axis=1) > 1000).sum() / 50
