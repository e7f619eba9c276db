"""The tables and views of a model file. docs/format.md explains them."""

from ngram_tui.storage.model.info import ModelInfo
from ngram_tui.storage.model.patterns import WORD, Pattern

APPLICATION_ID = int.from_bytes(b"ngrm", "big")
FORMAT_VERSION = 1

# A stored log10 value x is kept as the integer (x + LOG_OFFSET) * LOG_SCALE. As with a count, more
# is then likelier and 0 means absent, so that one search serves both kinds of model.
LOG_OFFSET, LOG_SCALE = 100, 1_000_000

COMMON_TABLES = """
CREATE TABLE info (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE words (id INTEGER PRIMARY KEY, word TEXT NOT NULL, spelling TEXT);
CREATE TABLE traits (id INTEGER PRIMARY KEY, class INTEGER NOT NULL, topic BLOB NOT NULL);
CREATE TABLE spellings (key INTEGER PRIMARY KEY, spelling TEXT NOT NULL, share REAL NOT NULL);
CREATE TABLE held_out (slice TEXT NOT NULL, paragraph TEXT NOT NULL);
CREATE TABLE sources (
  name TEXT, lines INTEGER, words INTEGER, distinct_words INTEGER, shortest INTEGER, longest INTEGER
);
"""


def pattern_tables(pattern: Pattern, info: ModelInfo) -> list[str]:
    def declare(columns: tuple[str, ...]) -> str:
        return ", ".join(f"{column} INTEGER" for column in columns)

    name = pattern.name
    return [
        f"CREATE TABLE contexts_{name} "
        f"(key INTEGER PRIMARY KEY, id INTEGER, {declare(info.context_columns(pattern))})",
        f"CREATE TABLE followers_{name} "
        f"(key INTEGER PRIMARY KEY, {declare(info.columns(pattern))})",
        f"CREATE TABLE shortlists_{name} (id INTEGER PRIMARY KEY, ledgers BLOB, shortlist BLOB)",
        *([_view(pattern, info)] if pattern.unit == WORD else []),
    ]


def _view(pattern: Pattern, info: ModelInfo) -> str:
    """A pattern's rows with words in place of ids: w1 is the oldest, and the last follows them."""
    bits, last = info.word_bits, pattern.order
    links = [
        (f"contexts_{ancestor.name}", f"c{depth}", f"w{last - depth}")
        for depth, ancestor in enumerate(pattern.lineage()[1:], 1)
    ] + [(f"followers_{pattern.name}", "f", f"w{last}")]
    tables, conditions, parent = [], [], "0"
    for table, row, word in links:
        tables += [f"{table} {row}", f"words {word}"]
        # One join said three ways, so that SQLite finds an index whichever words are given.
        conditions += [
            f"{row}.key = ({parent} << {bits}) + {word}.id",
            f"{row}.key BETWEEN {parent} << {bits} AND (({parent} + 1) << {bits}) - 1",
            f"{word}.id = {row}.key & {(1 << bits) - 1}",
        ]
        parent = f"{row}.id"
    shown = [f"w{place}.word AS w{place}" for place in range(1, last + 1)]
    if info.stored:
        shown.append(f"f.level / {LOG_SCALE}.0 - {LOG_OFFSET} AS log10_probability")
    else:
        shown += [f"f.{column} AS {column}" for column in info.columns(pattern)]
    name = f"ngrams_{last}" if pattern.is_ngram else f"skips_{pattern.name}"
    return (
        f"CREATE VIEW {name} AS SELECT {', '.join(shown)}\nFROM {', '.join(tables)}\n"
        f"WHERE {' AND '.join(conditions)}"
    )
