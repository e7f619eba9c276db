"""KenLM's tools take text that is already split into tokens."""

import re

from benchmarks.peers.protocol import training_lines

TOKEN = re.compile(r"\w+(?:'\w+)*|[^\w\s\x00-\x1f]")


def write_tokens(source, target):
    with target.open("w", encoding="utf-8") as out:
        for line in training_lines(source):
            if tokens := TOKEN.findall(line.lower()):
                out.write(" ".join(tokens) + "\n")
