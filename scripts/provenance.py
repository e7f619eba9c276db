"""Writes what some weights were fitted on into a JSON file beside them.

This uses only the standard library, because `fit_primer` runs in a Python without this project.
"""

import gzip
import hashlib
import json

_SWIFTKEY = "HC Corpora, from the Coursera-SwiftKey data set. It states no licence."
CREDITS = {
    "swiftkey-train.txt.gz": _SWIFTKEY,
    "swiftkey-tune.txt": _SWIFTKEY,
    "one-writer-past.txt": "Cory Doctorow, Little Brother. CC BY-NC-SA 3.0.",
    "dialogues/train.tsv": "Turk Dialogues, by crowd workers for Keith Vertanen. Creative Commons.",
    "mending/children-tune.tsv": "Holbrook 1964, tagged by Roger Mitton. It states no licence.",
    "mending/learners-words.tsv": "TOEFL-Spell, by Flor, Fried and Rozovskaya. CC BY-SA 4.0.",
    "languages/de.txt": _SWIFTKEY,
    "languages/ru.txt": "The Taiga treebank of Universal Dependencies. CC BY-SA.",
}


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _described(path):
    """Figures of the text itself, so that they do not depend on how it was compressed."""
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return {
        "lines": data.count(b"\n"),
        "words": sum(len(line.split()) for line in data.splitlines()),
        "sha256": hashlib.sha256(data).hexdigest(),
    }


def record(weights, corpora, names, **facts):
    """`names` are the files in `corpora` that the fit drew on. `facts` are stored as they are."""
    texts = {name: {"credit": CREDITS[name], **_described(corpora / name)} for name in names}
    stored = {"weights": weights.name, "sha256": sha256(weights), **facts, "texts": texts}
    weights.with_suffix(".json").write_text(json.dumps(stored, indent=2) + "\n")
