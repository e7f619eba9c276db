"""An app with only Textual's TextArea, to show the least time that a key can take."""

import sys
from pathlib import Path

from textual.app import App, ComposeResult
from textual.widgets import TextArea


class BareEditor(App[None]):
    def compose(self) -> ComposeResult:
        yield TextArea(Path(sys.argv[1]).read_text(encoding="utf-8") if sys.argv[1:] else "")

    def on_ready(self) -> None:
        editor = self.query_one(TextArea)
        editor.move_cursor(editor.document.end)


if __name__ == "__main__":
    BareEditor().run()
