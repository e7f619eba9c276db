"""Types into the editor of the installation whose bin folder is given, and checks what it saves."""

import sys
from pathlib import Path

from tests.terminal import terminal

letter = Path("letter.txt")
letter.unlink(missing_ok=True)
with terminal(letter, folder=Path(sys.argv[1])) as editor:
    editor.send("Thank you very mu\t\x13")
    editor.wait_until(letter.exists)
assert letter.read_text() == "Thank you very much "
