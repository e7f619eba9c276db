"""Fills a new model file."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

import numpy as np

from ngram_tui.arrays import Ints
from ngram_tui.errors import ModelError, reason
from ngram_tui.storage.files.atomic import remove_abandoned, replacing
from ngram_tui.storage.files.database import connect, schema_editor
from ngram_tui.storage.files.locations import real
from ngram_tui.storage.model import schema
from ngram_tui.storage.model.info import ModelInfo
from ngram_tui.storage.model.patterns import Pattern

SCRATCH_SUFFIX = ".ngram-part"
_ROWS_A_STATEMENT = 250  # four times as fast as one row a statement; more gains nothing


@dataclass
class PatternRows:
    """One batch of a pattern's contexts and followers, in key order.

    Context ids start at 0 in each batch, and the writer shifts them. The parent ids in the context
    keys refer to the batch that was last written for the parent pattern.
    """

    pattern: Pattern
    context_keys: Ints
    context_values: list[Ints]
    follower_keys: Ints
    follower_values: list[Ints]
    shortlists: list[tuple[int, bytes, bytes]]


class ModelWriter:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self._connection = connection
        self._contexts_written: Counter[Pattern] = Counter()
        self._run_start: Counter[Pattern] = Counter()
        connection.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA secure_delete = OFF;"
            f"PRAGMA application_id = {schema.APPLICATION_ID};"
            f"PRAGMA user_version = {schema.FORMAT_VERSION};"
        )
        self._database = schema_editor(connection)
        connection.execute("BEGIN")
        schema.create_common_tables(self._database)

    def add_words(self, rows: Iterable[tuple[int, str, str | None]]) -> None:
        self._insert_values("words", 3, _in_statements(rows))
        schema.index_words(self._database)

    def add_traits(self, rows: Iterable[tuple[int, int, bytes]]) -> None:
        self._connection.executemany("INSERT INTO traits VALUES (?, ?, ?)", rows)

    def add_held_out(self, name: str, paragraphs: Iterable[str]) -> None:
        rows = ((name, paragraph) for paragraph in paragraphs)
        self._connection.executemany("INSERT INTO held_out VALUES (?, ?)", rows)

    def add_sources(self, rows: Iterable[Sequence[str | int]]) -> None:
        self._connection.executemany("INSERT INTO sources VALUES (?, ?, ?, ?, ?, ?)", rows)

    def add_spellings(
        self, rows: Iterable[tuple[int, int, str, int]], info: ModelInfo, least_share: float
    ) -> None:
        """Keep each (previous id, id, spelling, count) that is common enough for its bigram."""
        pack = info.keys.pack_sql
        self._connection.executemany(
            f"INSERT INTO spellings SELECT {pack('?1', '?2')}, ?3, 1.0 * ?4 / f.count"
            f" FROM contexts_1 c, followers_1 f WHERE c.key = ?1"
            f" AND f.key = {pack('c.id', '?2')} AND ?4 >= {least_share} * f.count",
            rows,
        )

    def add_spelling_shares(self, rows: Iterable[tuple[int, str, float]]) -> None:
        """The same for a model without counts. Each row has a bigram's key, and the share."""
        self._connection.executemany("INSERT INTO spellings VALUES (?, ?, ?)", rows)

    def add_rows(self, rows: PatternRows, info: ModelInfo) -> None:
        pattern, name, pack = rows.pattern, rows.pattern.name, info.keys.pack
        if name not in info.patterns:
            schema.create_pattern_tables(self._database, pattern, info)
            info.patterns.append(name)
            info.rows[name] = info.bytes[name] = 0
        size_before = self._size()
        first = self._run_start[pattern] = self._contexts_written[pattern]
        self._contexts_written[pattern] += len(rows.context_keys)
        keys = rows.context_keys + pack(self._run_start[pattern.parent])
        self._insert(f"contexts_{name}", [keys, first + np.arange(len(keys)), *rows.context_values])
        self._insert(f"followers_{name}", [rows.follower_keys + pack(first), *rows.follower_values])
        self._connection.executemany(
            f"INSERT INTO shortlists_{name} VALUES (? + {first}, ?, ?)", rows.shortlists
        )
        info.rows[name] += len(rows.follower_keys)
        info.bytes[name] += self._size() - size_before

    def save_info(self, info: ModelInfo) -> None:
        """After this the scratch file can be read as a model."""
        rows = [(name, json.dumps(value)) for name, value in asdict(info).items()]
        self._connection.executemany("INSERT OR REPLACE INTO info VALUES (?, ?)", rows)
        self._connection.commit()

    def _insert(self, table: str, columns: list[Ints]) -> None:
        values, step = np.stack(columns, axis=1).ravel(), _ROWS_A_STATEMENT * len(columns)
        batches = (values[start : start + step].tolist() for start in range(0, len(values), step))
        self._insert_values(table, len(columns), batches)

    def _insert_values(self, table: str, width: int, batches: Iterable[list[Any]]) -> None:
        """Each batch has the values of some rows, one after another."""
        row = f"({', '.join('?' * width)})"
        for size, alike in groupby(batches, len):
            # Nothing is ever rolled back, so a statement need not prepare for it.
            sql = f"INSERT OR FAIL INTO {table} VALUES {', '.join([row] * (size // width))}"
            self._connection.executemany(sql, alike)

    def _size(self) -> int:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(self._connection.execute(query).fetchone()[0])


def _in_statements(rows: Iterable[Sequence[Any]]) -> Iterator[list[Any]]:
    rows = iter(rows)
    while values := list(chain.from_iterable(islice(rows, _ROWS_A_STATEMENT))):
        yield values


def unwritable(target: Path, error: Exception) -> ModelError:
    return ModelError(
        f"{target}: cannot write the model ({reason(error)}), so nothing was changed. "
        "Choose a folder that exists, is writable and has room."
    )


@contextmanager
def writing_model(target: Path) -> Iterator[ModelWriter]:
    """The model appears at `target`, readable by its owner only, if the block succeeds."""
    try:
        remove_abandoned(real(target).parent, f".*{SCRATCH_SUFFIX}")
        with (
            replacing(target, SCRATCH_SUFFIX) as scratch,
            # Nobody else writes it, and on some systems SQLite's locks would meet our own.
            closing(connect(scratch, "mode=rw&nolock=1")) as connection,
        ):
            yield ModelWriter(scratch, connection)
    except (OSError, sqlite3.OperationalError) as error:
        raise unwritable(target, error) from error
