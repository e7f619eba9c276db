"""Types a word that only the transformer knows, in the installation whose bin folder is given."""

import sys
import time
from pathlib import Path

from tests.terminal import terminal

letter = Path("planet.txt")
with terminal(letter, folder=Path(sys.argv[1])) as editor:
    editor.send("The largest planet in the solar system is J")
    # Evidence that comes late waits for the next key.
    for _ in range(60):
        pause = time.monotonic() + 0.5
        editor.wait_until(lambda until=pause: time.monotonic() > until)
        if editor.shows("Tab Jupiter"):
            break
        editor.send("\x7fJ")
    editor.send("\t\x13")
    editor.wait_until(letter.exists)
assert letter.read_text() == "The largest planet in the solar system is Jupiter ", (
    letter.read_text()
)
