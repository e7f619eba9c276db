"""The transformer: whether its evidence comes in time, and the memory that it takes."""

import queue
import random
import time
from contextlib import closing, suppress

from benchmarks.running import resident_megabytes
from benchmarks.typed import server, trained
from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.offers.late_offers import LATE_EVIDENCE_SECONDS
from ngram_tui.editing.session import Session
from ngram_tui.predictor import Predictor, Resources
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import TextFile

KEY_SECONDS = 0.2


def _has_evidence(session):
    chosen = session.offer.chosen
    return not chosen or chosen.explanation.influences[-1].source == "transformer"


def in_time(model, document, words, jump_every=None):
    """The share of words for which the transformer's ranking shows before the first letter.

    The words are typed at a steady pace, and Tab takes each as soon as it is the ghost.
    """
    arrivals, chooser, hits = queue.Queue(), random.Random(0), 0
    with (
        Resources(waits=False) as resources,
        closing(
            Session(Predictor(model, resources=resources), Settings(), is_private=True)
        ) as session,
    ):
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
    return f"{hits} of {len(words)}"


def _megabytes(bench):
    """The memory of `serve`, once the transformer's window of text is full."""
    with server(bench, trained(bench)) as ask:
        for end in range(2900, 3000):
            ask(bench.prose(3000)[:end])
        return resident_megabytes(ask.process.pid)


def at_the_keys(bench):
    yield "With the transformer", ""
    model, words = bench.model("swiftkey"), bench.prose(2000).split()[: bench.size(60, 2)]
    without = _megabytes(bench)
    with bench.with_transformer():
        yield "Memory added, MB", f"{_megabytes(bench) - without:.0f}"
        yield (
            f"Words ranked within {LATE_EVIDENCE_SECONDS} s, in an empty document",
            in_time(model, "", words),
        )
        yield (
            "The same in 1 MB, with a jump every 20 words",
            in_time(model, bench.prose(1_000_000), words, 20),
        )
