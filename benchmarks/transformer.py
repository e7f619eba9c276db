"""The transformer: what it adds, what it costs, and whether its evidence comes in time."""

import queue
import random
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from benchmarks.accuracy import HEADINGS, SERVE, row
from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.session import LATE_EVIDENCE_SECONDS, Session
from ngram_tui.predictor import Predictor
from ngram_tui.predictor.neural.installation import PUBLISHED
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import TextFile

KEY_SECONDS = 0.2


def beside_gpt2(bench):
    """GPT-2 runs if the peers' Python has `torch` and `transformers`."""
    yield "Predictor", *HEADINGS
    trained = [*SERVE, "--model", bench.model("swiftkey")]
    with bench.with_transformer():
        yield row("135M, trained", bench.score(bench.test_text, trained))
        yield row("135M, starter", bench.score(bench.test_text, SERVE))
        yield row(
            "long document", bench.score(bench.corpora / "one-writer-past.txt", trained, "--whole")
        )
    for name in PUBLISHED:
        with bench.with_transformer(name):
            yield row(
                f"2,000 words: {name}", bench.score(bench.test_text, trained, "--words", 2000)
            )
    gpt2 = [bench.peers / "bin/python", bench.yardstick / "peers/gpt2.py"]
    with suppress(SystemExit):
        yield row("2,000 words: GPT-2", bench.score(bench.test_text, gpt2, "--words", 2000))


def _has_evidence(session):
    chosen = session.offer.chosen
    return not chosen or chosen.explanation.influences[-1].source == "transformer"


def in_time(model, document, words, jump_every=None):
    """The share of words before whose first letter the screen has the transformer's ranking.

    The words are typed at a steady pace, and Tab takes each as soon as it is the ghost.
    """
    arrivals, chooser, hits = queue.Queue(), random.Random(0), 0
    with closing(Session(Predictor(model, waits=False), Settings(), is_private=True)) as session:
        session.on_late_evidence = lambda: arrivals.put(None)
        session.open(TextFile(), document)

        def pause(seconds=KEY_SECONDS):
            until = time.monotonic() + seconds
            with suppress(queue.Empty):
                while (left := until - time.monotonic()) > 0:
                    arrivals.get(timeout=left)
                    session.take_late_evidence()

        pause(3)
        for number, word in enumerate(words):
            if jump_every and number % jump_every == 0:
                line = chooser.randrange(len(session.buffer.lines))
                session.edit(Buffer.move, (line, len(session.buffer.lines[line])))
                pause()
                session.type(" ")
            pause()
            hits += _has_evidence(session)
            for typed, character in enumerate(f"{word} "):
                if session.offer.ghost and session.offer.ghost == word[typed:]:
                    session.accept(session.offer.chosen)
                    break
                session.type(character)
                if character != " ":
                    pause()
    return f"{hits / len(words):.1%}"


def at_the_keys(bench):
    yield f"With the transformer; evidence counts within {LATE_EVIDENCE_SECONDS} s", "Result"
    model, words = bench.model("swiftkey"), bench.prose(2000).split()[:200]
    bare = bench.keystroke(sys.executable, bench.yardstick / "bare_editor.py")
    with bench.with_transformer():
        ours = bench.keystroke("ngram-tui", "--model", model)
        for key in ("start", "drawn_p95", "still_p95"):
            yield f"{key}, ms", f"{ours[key]} ({ours[key] / bare[key]:.2f} × bare)"
        yield "words in time, empty document", in_time(model, "", words)
        yield "1 MB, a jump every 20 words", in_time(model, bench.prose(1_000_000), words, 20)


if __name__ == "__main__":
    text = Path(sys.argv[2]).read_text("utf-8")
    typed = text.split()[-120:]
    print(in_time(sys.argv[1], "", typed), in_time(sys.argv[1], (text * 10)[:1_000_000], typed, 20))
