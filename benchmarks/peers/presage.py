"""Presage's trigrams, through libpresage. It learns nothing."""

import ctypes
import subprocess
import tempfile
from ctypes import byref, c_char_p, c_void_p
from pathlib import Path
from xml.etree import ElementTree

from benchmarks.peers.protocol import main, serve, training_lines, typed_word


def train(path, text):
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as copy:
        copy.writelines(training_lines(text))
        copy.flush()
        for order in "123":
            command = ["text2ngram", "-n", order, "-l", "-f", "sqlite", "-o", path, copy.name]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def _write_config(model, folder, recency):
    predictors = "DefaultSmoothedNgramPredictor" + " DefaultRecencyPredictor" * recency
    tree = ElementTree.parse("/etc/presage.xml")
    for path, value in {
        "PredictorRegistry/PREDICTORS": predictors,
        "ContextTracker/ONLINE_LEARNING": "no",
        "Selector/REPEAT_SUGGESTIONS": "yes",
        "Predictors/DefaultSmoothedNgramPredictor/DBFILENAME": model.resolve(strict=True),
        "Predictors/UserSmoothedNgramPredictor/DBFILENAME": folder / "user.db",
    }.items():
        tree.find(path).text = str(value)
    tree.write(config := folder / "presage.xml")
    return bytes(config)


def _check(code):
    if code:
        raise RuntimeError(f"libpresage error {code}")


def run(path, recency):
    library, handle = ctypes.CDLL("libpresage.so.1"), c_void_p()
    past, future = ctypes.create_string_buffer(8192), ctypes.create_string_buffer(1)
    stream = ctypes.CFUNCTYPE(c_void_p, c_void_p)(lambda buffer: buffer)

    def predict(text, k):
        past.value = text[-2000:].encode()
        _check(library.presage_config_set(handle, b"Presage.Selector.SUGGESTIONS", b"%d" % k))
        result, prefix = ctypes.POINTER(c_char_p)(), c_char_p()
        _check(library.presage_predict(handle, byref(result)))
        _check(library.presage_prefix(handle, byref(prefix)))
        # Keep what was typed and add the rest, as Presage does: "Don'" + "t".
        typed, words = typed_word(text), []
        while (token := result[len(words)]) is not None:
            words.append(typed + token[len(prefix.value) :].decode(errors="replace"))
        library.presage_free_string_array(result)
        library.presage_free_string(prefix)
        return words

    with tempfile.TemporaryDirectory() as folder:
        config = _write_config(path, Path(folder), recency)
        _check(library.presage_new_with_config(stream, past, stream, future, config, byref(handle)))
        serve(predict)


if __name__ == "__main__":
    main(__doc__, train, run, recency="boost recent words, as Presage does as shipped")
