"""The habits of chat and social exports in JSON, each known by a key that only it uses."""

import html
import re
from contextlib import suppress
from typing import Any

_SLACK_MARKUP = re.compile(
    r"(?sm)```.*?```|<[^<>|]*\|([^<>]*)>|<[@#!][^<>]*>|(?<!\w):[a-z_+-][\w+-]*:"
)
_SLACK_OWN = (None, "thread_broadcast", "me_message", "file_share")
_is_html = re.compile(r"(?s)\s*<(?:p|div|h\d)\b.*>\s*").fullmatch


def _has(message: Any, key: str) -> bool:
    return isinstance(message, dict) and key in message


def joined(label: str, value: Any) -> Any:
    """Telegram stores a text that has links or styles as a list of its pieces."""
    if label != "text" or not isinstance(value, list) or not any(_has(x, "text") for x in value):
        return value
    return "".join(str(piece["text"] if _has(piece, "text") else piece) for piece in value)


def is_passed_on(message: Any) -> bool:
    """Whether the sender did not write it: a forward, or Slack's note that someone has joined."""
    return _has(message, "forwarded_from") or (
        _has(message, "ts") and message.get("subtype") not in _SLACK_OWN
    )


def mended(text: str, message: Any) -> str:
    """Facebook and Instagram write each byte of UTF-8 as a character."""
    if _has(message, "timestamp_ms"):
        with suppress(UnicodeError):
            return text.encode("latin-1").decode()
    return text


def paragraphs(name: str, text: str, message: Any) -> list[str]:
    if _has(message, "ts") and _has(message, "user"):
        lines = html.unescape(_SLACK_MARKUP.sub(r"\1", text)).split("\n")
        return [" ".join(line.split()) for line in lines if not line.startswith(">")]
    if _is_html(text):  # as Mastodon's posts are
        from ngram_tui.text.sources.formats.html import paragraphs as shown

        return shown(name, text)
    return [mended(text, message)]
