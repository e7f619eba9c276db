"""The habits of chat and social exports, each of which is known by keys that only it uses."""

import html
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

DISCORD_TEXT = "Contents"
_DISCORD_KEYS = {"ID", "Timestamp", DISCORD_TEXT}
# Mentions of people, roles and channels, custom emoji, and times.
_DISCORD_MARKUP = re.compile(r"<(?:@[!&]?|#|a?:\w+:|t:|/[\w -]+:)\d+(?::\w)?>")
_DISCORD_TYPED = ("Default", "Reply")  # DiscordChatExporter's other types are notices
_SLACK_MARKUP = re.compile(r"<[^<>|]*\|([^<>]*)>|<[@#!][^<>]*>|(?<!\w):[a-z_+-][\w+-]*:")
_SLACK_TYPED = (None, "thread_broadcast", "me_message", "file_share")
_FACEBOOK_NOTICES = ("Call", "Subscribe", "Unsubscribe", "placeholder")
_TELEGRAM_NOT_PROSE = {"blockquote": "\n", "pre": "\n", "code": " "}
# Slack, Discord and WhatsApp share these marks. ">>>" quotes all the rest of a message.
_CODE_OR_QUOTATION = re.compile(r"(?m)```(?s:.*?)```|^>>>\s(?s:.*)|^>(?: |$|[^\W\d_]).*")
_is_html = re.compile(r"(?s)\s*<(?:p|div|h\d)\b.*>\s*").fullmatch


def _has(message: Any, *keys: str) -> bool:
    return isinstance(message, dict) and any(key in message for key in keys)


def is_discord_package(keys: Collection[str]) -> bool:
    """Discord's own data package holds only its owner's messages, and so names no sender."""
    return _DISCORD_KEYS.issubset(keys)


def joined(label: str, value: Any) -> Any:
    """Telegram stores a text that has links, styles, quotations or code as a list of its pieces."""
    if label != "text" or not isinstance(value, list) or not any(_has(x, "text") for x in value):
        return value
    text = "".join(
        _TELEGRAM_NOT_PROSE.get(str(piece.get("type")), str(piece["text"]))
        if _has(piece, "text")
        else str(piece)
        for piece in value
    )
    return "\n".join(" ".join(line.split()) for line in text.split("\n"))


def is_passed_on(message: Any) -> bool:
    """Whether the sender did not write it: a forward, a retweet, or a notice of the program's."""
    if not isinstance(message, dict):
        return False
    tweet = message.get("tweet", message)
    is_slack = _has(message, "ts") and _has(message, "user", "bot_id", "username")
    is_facebook = _has(message, "sender_name", "senderName")
    return bool(
        _has(message, "forwarded_from", "via_bot", "call_duration")
        or (is_slack and message.get("subtype") not in _SLACK_TYPED)
        or (_has(message, "timestampEdited") and message.get("type") not in _DISCORD_TYPED)
        or (is_facebook and message.get("type") in _FACEBOOK_NOTICES)
        or (is_facebook and (message.get("isUnsent") or message.get("is_unsent")))
        or (_has(tweet, "full_text") and str(tweet["full_text"]).startswith("RT @"))
    )


def mended(text: str, message: Any) -> str:
    """Facebook and Instagram write each byte of UTF-8 as a character, except in encrypted chats."""
    if _has(message, "timestamp_ms"):
        with suppress(UnicodeError):
            return text.encode("latin-1").decode()
    return text


def prose_lines(text: str) -> list[str]:
    """The lines of a chat message, without its code blocks and quotations."""
    return [" ".join(line.split()) for line in _CODE_OR_QUOTATION.sub("\n", text).split("\n")]


def paragraphs(name: str, text: str, message: Any) -> list[str]:
    if _has(message, "ts") and _has(message, "user"):
        return prose_lines(html.unescape(_SLACK_MARKUP.sub(r"\1", text)))
    if _has(message, "timestampEdited") or (_has(message, "ID") and is_discord_package(message)):
        return prose_lines(_DISCORD_MARKUP.sub("", text))
    if _is_html(text):  # as Mastodon's posts are
        from ngram_tui.text.sources.formats.html import paragraphs as shown

        return shown(name, text)
    return [mended(text, message)]
