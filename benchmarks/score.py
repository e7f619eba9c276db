"""Score any word predictor by typing a text into it, one key at a time.

    python benchmarks/score.py TEXT [--words N] [--whole] -- COMMAND [ARG ...]

COMMAND reads one JSON object per line, {"text": <all before the cursor>, "k": 3},
and answers each with one line, {"words": [<whole words, best first>]}. An answer
depends on the model and that text alone. Each line of TEXT is a document of its
own; with --whole the file is one document.

Prints one JSON object. Percentages ignore letter case, except saved1_cased.
  top1, top3     the next word is offered before its first letter is typed
  saved1, saved3 keystrokes saved with one or three suggestions on show. Taking one
                 costs a key and brings the following space; all else costs a key each
  saved1_cased   saved1, where the suggestion must also have the right case
  steady         the first suggestion stays when its next letter is typed
  p50_ms, p99_ms time from request to answer, through the pipe

It imports nothing of ngram-tui, so that the project is judged as its peers are.
"""

import argparse
import json
import re
import subprocess
import sys
import time
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path

MARKS = "".join(c for c in map(chr, range(0x2000)) if unicodedata.category(c) in ("Mn", "Mc"))
LETTERS = rf"[^\W\d_](?:[^\W\d_]|[{MARKS}])*"
WORD = re.compile(rf"(?<![\w'{MARKS}]){LETTERS}(?:'{LETTERS})*(?![\w{MARKS}])")
Ask = Callable[[str], list[str]]


def type_word(ask: Ask, document: str, start: int, end: int) -> Counter[str]:
    """Type one word until it is the first suggestion, and tally what happened."""
    word = document[start:end]
    target = word.lower()
    keys = len(word) + (document[end : end + 1] == " ")
    tally = Counter(words=1)
    saved: dict[str, int] = {}
    shown = ""
    for typed in range(len(word)):
        offered = ask(document[: start + typed])[:3]
        folded = [candidate.lower() for candidate in offered]
        hits = {
            "saved1": folded[:1] == [target],
            "saved3": target in folded,
            "saved1_cased": offered[:1] == [word],
        }
        if typed == 0:
            tally.update(top1=int(hits["saved1"]), top3=int(hits["saved3"]))
        if len(shown) > typed and shown.startswith(target[:typed]):
            tally.update(followed=1, steady=int(folded[:1] == [shown]))
        shown = folded[0] if folded else ""
        for name, hit in hits.items():
            if hit:
                saved.setdefault(name, keys - typed - 1)
        if len(saved) == len(hits):
            break
    tally.update(saved)
    return tally


def documents_of(path: Path, is_whole: bool) -> list[str]:
    text = path.read_text(encoding="utf-8").replace("\u2019", "'")
    return [text] if is_whole else text.split("\n")


def tallies(ask: Ask, documents: Iterable[str], word_limit: int) -> Iterator[Counter[str]]:
    """Yield the running tally after each word. The last one is that of the whole run."""
    tally: Counter[str] = Counter()
    for document in documents:
        for match in WORD.finditer(document):
            tally.update(type_word(ask, document, *match.span()))
            yield tally + Counter(characters=min(match.end() + 1, len(document)))
            if tally["words"] == word_limit:
                return
        tally["characters"] += len(document)
    yield tally


def figures(tally: Counter[str]) -> dict[str, float]:
    shares = {
        "top1": "words",
        "top3": "words",
        "saved1": "characters",
        "saved3": "characters",
        "saved1_cased": "characters",
        "steady": "followed",
    }
    return {"words": tally["words"]} | {
        part: round(100 * tally[part] / max(tally[whole], 1), 2) for part, whole in shares.items()
    }


def percentile_ms(seconds: list[float], share: float) -> float:
    return round(1000 * sorted(seconds)[int(share * len(seconds))], 3)


class Server:
    """A running COMMAND, with the time that each of its answers took."""

    def __init__(self, command: list[str], environment: dict[str, str] | None = None) -> None:
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=environment,
        )
        self.seconds: list[float] = []
        self("")
        self.seconds.clear()

    def __call__(self, text: str, count: int = 3) -> list[str]:
        request = json.dumps({"text": text, "k": count})
        began = time.perf_counter()
        print(request, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        self.seconds.append(time.perf_counter() - began)
        if not answer:
            sys.exit("the predictor ended without an answer")
        return json.loads(answer)["words"]

    def close(self) -> None:
        self.process.communicate()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("text", type=Path)
    parser.add_argument("--words", type=int, default=10_000, help="stop after this many words")
    parser.add_argument("--whole", action="store_true", help="the file is one document")
    parser.add_argument("command", nargs="+")
    given = parser.parse_args()
    with closing(Server(given.command)) as server:
        *_, tally = tallies(server, documents_of(given.text, given.whole), given.words)
    times = {f"p{cut}_ms": percentile_ms(server.seconds, cut / 100) for cut in (50, 99)}
    print(json.dumps(figures(tally) | times))


if __name__ == "__main__":
    main()
