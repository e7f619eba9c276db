"""Backs up and restores every part. A new kind of thing to keep is one more entry in `PARTS`."""

from pathlib import Path
from typing import Any, NamedTuple

from ngram_tui.errors import NgramError
from ngram_tui.predictor.backup.choices import ChangedSettings
from ngram_tui.predictor.backup.learned_text import LearnedText
from ngram_tui.predictor.backup.own_words import AddedWords, ForgottenWords, Snippets
from ngram_tui.predictor.backup.part import Part
from ngram_tui.predictor.backup.phrases import Phrases
from ngram_tui.predictor.personal.ledger import open_ledger
from ngram_tui.storage.files.backup_file import damaged, read_backup, write_backup

# They are merged in this order. Those in files of their own come last, since the personal model's
# transaction can still be rolled back if one of them cannot be written.
PARTS: list[Part[Any]] = [
    LearnedText(),
    AddedWords(),
    Snippets(),
    ForgottenWords(),
    Phrases(),
    ChangedSettings(),
]


class Outcome(NamedTuple):
    counts: dict[str, int]  # of the items that were saved, or that were new, by their noun
    notes: list[str]


def back_up(path: Path) -> Outcome:
    with open_ledger() as ledger:
        dumped = {part.name: part.dump(ledger) for part in PARTS}
    write_backup(path, dumped)
    return Outcome({part.noun: len(dumped[part.name]) for part in PARTS}, [])


def restore(path: Path) -> Outcome:
    """The whole file is checked before anything changes. Restoring it again changes nothing."""
    dumped, contents = read_backup(path), []
    for part in PARTS:
        try:
            if part.name in dumped:
                contents.append((part, part.parse(dumped.pop(part.name))))
        except (ValueError, NgramError) as error:
            raise damaged(path, f"{part.name}: {error}") from error
    notes = [
        f"Its part “{name[:40]}” needs a newer ngram-tui, and was left out." for name in dumped
    ]
    with open_ledger() as ledger:
        counts = {part.noun: part.merge(content, ledger, notes) for part, content in contents}
    return Outcome(counts, notes)
