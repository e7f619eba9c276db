"""Remembers what the system's clipboard cannot: line ends, and whether a text is private."""

from ngram_tui.editing.buffer import Buffer, Span


class Clipboard:
    """A paste is recognised by its text, so this also works through the terminal's own key."""

    def __init__(self) -> None:
        self._last: tuple[Buffer, Span] | None = None
        self._private_texts: set[str] = set()

    def copy(self, buffer: Buffer) -> str:
        span = buffer.span(*buffer.selection)
        self._last = buffer, span
        if buffer.is_selection_private and span.text.strip():
            self._private_texts.add(span.text.strip())
        return span.text

    def paste(self, buffer: Buffer, text: str) -> None:
        """Text from this buffer keeps its line ends. Other text gets the buffer's usual ones."""
        span = buffer.with_usual_ends(text)
        if self._last and self._last[0] is buffer and self._last[1].text == span.text:
            span = self._last[1]
        if text:
            buffer.paste(span, span.text.strip() in self._private_texts)
