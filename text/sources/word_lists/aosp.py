"""The "combined" word lists of Android's own keyboard, and of those that are built on it.

Each line has fields such as `word=sample,f=200`. The lines after a word may give its shortcuts and
its bigrams. `dictionaries/sample.combined`, in the source of LatinIME, describes them.
"""

import re

from ngram_tui.text.placeholders import as_literal
from ngram_tui.text.sources.word_lists.word_list import WordList

ENTRY = re.compile(r"(?m)^[ \t]*word=.*, ?f=")
_NEVER_SUGGESTED = {("f", "0"), ("possibly_offensive", "true"), ("blacklisted", "true")}


def read(text: str, found: WordList) -> None:
    word, is_word = "", False
    for line in text.split("\n"):
        pairs = (field.partition("=") for field in line.split(","))
        fields = {name.strip(): value.strip() for name, _, value in pairs}
        kind = next(iter(fields))
        if kind == "word":
            word, is_word = fields["word"], fields.get("not_a_word") != "true"
            if is_word and _NEVER_SUGGESTED.isdisjoint(fields.items()):
                found.add_entry(word)
        # On a real word, "whitelist" marks a correction, such as that of "ill" to "I'll".
        elif kind == "shortcut" and word and not (is_word and fields.get("f") == "whitelist"):
            found.snippets.append((word, as_literal(fields["shortcut"])))
