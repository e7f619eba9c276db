"""Gboard's personal dictionary, which it exports as `dictionary.txt` in a zip.

After the header, each line has a shortcut, a word or phrase, and a language, with tabs between.
Only the second is required. Version 2 adds a part of speech.
"""

import re

from ngram_tui.text.placeholders import as_literal
from ngram_tui.text.sources.word_lists.word_list import WordList

HEADER = re.compile(r"(?m)^[ \t]*# ?Gboard Dictionary\b.*")
_is_language_tag = re.compile(r"(?:[A-Za-z]{2,3}(?:[-_]\w+)*)?").fullmatch


def read(text: str, found: WordList) -> None:
    for line in filter(str.strip, HEADER.sub("", text).split("\n")):
        shortcut, phrase, language, *_ = [*map(str.strip, line.split("\t")), "", ""]
        if not (phrase and _is_language_tag(language)):
            found.skipped.add("as not a shortcut, a word and a language with tabs between", line)
        elif shortcut:
            found.snippets.append((shortcut, as_literal(phrase)))
            found.entries += [phrase] * phrase.isalpha()
        else:
            found.add_entry(phrase)
