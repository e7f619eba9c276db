"""How soon a mend is on the screen after its full stop, through a real terminal."""

import statistics
import time

from tests.terminal import terminal

_KEY_SECONDS = 0.15  # a brisk pace, which leaves little time to decode between words
_LOADING_SECONDS = 5
_MEND = " Tab  "  # no other row of the strip has two spaces after its key
# Each has 15 words, and was written and roughened by a model. No test text is among them.
SENTENCES = (
    "cn yu plese opn the windw befor the rest of the famly coms home tonigt",
    "i thnk we shoud tlk abot the wether befor the meting strts on mondy mornin",
    "my freind sed that she wud bring enuf food for evryone at the party tomorow",
    "thw doctpr told mee to takke the tablrts twice a dsy with a glasss ofwater",
    "we wnt to the shp ystrdy bt thy dd nt hve any brd or mlk",
    "it is nessesary to chek the adress becuase the last leter never got to them",
)


def _delay(editor, sentence, key_seconds):
    """The milliseconds from the full stop to a mend on the screen."""
    for key in sentence:
        editor.send(key)
        editor.read_for(key_seconds)
    editor.wait_until(lambda: editor.shows(sentence.split()[-1]) and not editor.shows(_MEND))
    began = time.perf_counter()
    editor.send(".")
    editor.wait_for(_MEND)
    delay = 1000 * (time.perf_counter() - began)
    editor.send("\t\r")
    editor.wait_until(lambda: not editor.shows(_MEND))
    return delay


def after_full_stop(bench):
    yield "Milliseconds from the full stop to the mend", "Sentences", "Median", "Slowest"
    sentences = SENTENCES[: bench.size(len(SENTENCES), 1)]

    def row(name):
        with terminal("--private") as editor:
            editor.read_for(bench.size(_LOADING_SECONDS, 0))
            delays = [_delay(editor, each, bench.size(_KEY_SECONDS, 0)) for each in sentences]
        return name, len(delays), f"{statistics.median(delays):.0f}", f"{max(delays):.0f}"

    yield row("The starter")
    with bench.optional(), bench.with_transformer():
        yield row("With the transformer")
