"""Gboard's personal dictionary, which it exports as `dictionary.txt` in a zip.

After the header, each line has a shortcut, a word or phrase, and a language, with tabs between.
Only the second is required. Version 2 adds a part of speech.
"""

import re

from ngram_tui.text.placeholders import as_literal
from ngram_tui.text.sources.word_lists.word_list import WordList

HEADER = re.compile(r"(?m)^[ \t]*# ?Gboard Dictionary\b.*")


def read(text: str, found: WordList) -> None:
    for line in filter(str.strip, HEADER.sub("", text).split("\n")):
        shortcut, phrase, *_ = [*map(str.strip, line.split("\t")), ""]
        if not phrase:
            found.skipped.add("without a tab before its word", line.strip())
        elif shortcut:
            found.snippets.append((shortcut, as_literal(phrase)))
            found.entries += [phrase] * phrase.isalpha()
        else:
            found.add_entry(phrase)
