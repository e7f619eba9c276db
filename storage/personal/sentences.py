"""The personal model's whole sentences, and the cues by which each is found.

A sentence gets a new, higher id whenever it is written again, so ids also tell which are recent.
"""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from ngram_tui.storage.model.file import AFTER_ALL_TEXT

# Only so many cues are read for one key, of favoured sentences and again of the others. A sentence
# is favoured if it is repeated, or came with few others, so that an archive cannot crowd it out.
_CUES_READ, _FEW_SENTENCES = 150, 200
# The newest sentence counts for so many more. That halves once `_RECENT` others have been learned.
_NEWEST_BONUS, _RECENT = 3, 50
_WINDOW = (
    "SELECT * FROM (SELECT cue, sentence, count FROM cues"
    f" WHERE is_favoured = {{}} AND cue >= ?1 AND cue < ?2 LIMIT {_CUES_READ})"
)
_BEST = f"""
    SELECT text, weight FROM (
        SELECT sentence, count * (1 + {_NEWEST_BONUS}.0 * {_RECENT}
            / ({_RECENT} + (SELECT max(id) FROM sentences) - sentence)) AS weight
        FROM ({_WINDOW.format(1)} UNION ALL {_WINDOW.format(0)})
        ORDER BY weight DESC LIMIT ?3
    ) CROSS JOIN sentences ON id = sentence"""


def best(read: Callable[..., list[Any]], start: str, limit: int) -> list[tuple[str, float]]:
    """Sentences with a cue that starts so, each with a weight for how frequent and recent it is."""
    return read(_BEST, start, start + AFTER_ALL_TEXT, limit)


def number(read: Callable[..., list[Any]]) -> int:
    """How many sentences have been learned in all. Unlike a count of rows, this takes no time."""
    return next((last or 0 for (last,) in read("SELECT max(id) FROM sentences")), 0)


def change_counts(
    connection: sqlite3.Connection, change: Counter[str], cues_of: Callable[[str], Iterable[str]]
) -> None:
    run = connection.execute
    newest = number(lambda sql: run(sql).fetchall())
    old_rows, new_rows = [], []
    for text, by in change.items():
        if not by:
            continue
        old = run("SELECT id, count FROM sentences WHERE text = ?", (text,)).fetchone()
        id, count = old or (0, 0)
        if old:
            old_rows.append((id, text, count))
        if by > 0:
            id = newest = newest + 1
        if count + by > 0:
            new_rows.append((id, text, count + by))

    are_few = len(new_rows) <= _FEW_SENTENCES

    def cue_rows(rows: list[tuple[int, str, int]]) -> Iterable[tuple[bool, str, int, int]]:
        for id, text, count in rows:
            yield from ((are_few or count > 1, cue, id, count) for cue in cues_of(text))

    connection.executemany("DELETE FROM sentences WHERE id = ?", [row[:1] for row in old_rows])
    connection.executemany(
        "DELETE FROM cues WHERE is_favoured IN (0, 1) AND cue = ? AND sentence = ?",
        (row[1:3] for row in cue_rows(old_rows)),
    )
    connection.executemany("INSERT INTO sentences VALUES (?, ?, ?)", new_rows)
    connection.executemany("INSERT INTO cues VALUES (?, ?, ?, ?)", cue_rows(new_rows))
