"""The tables and views of a model file. docs/format.md explains them."""

from typing import TYPE_CHECKING

from ngram_tui.storage.model.info import ModelInfo
from ngram_tui.storage.model.patterns import WORD, Pattern

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"ngrm", "big")
FORMAT_VERSION = 1

# A stored log10 value x is kept as the integer (x + LOG_OFFSET) * LOG_SCALE. As with a count, a
# higher number is then likelier and 0 means absent, so one search serves both kinds of model.
LOG_OFFSET, LOG_SCALE = 100, 1_000_000


def create_common_tables(database: "Database") -> None:
    for name, columns, optional in (
        ("info", {"name": str, "value": str}, ()),
        ("words", {"id": int, "word": str, "spelling": str}, ("spelling",)),
        ("traits", {"id": int, "class": int, "topic": bytes}, ()),
        ("spellings", {"key": int, "spelling": str, "share": float}, ()),
    ):
        key, *others = columns
        database.create_table(name, columns, pk=key, not_null=set(others) - set(optional))
    database.create_table("held_out", {"slice": str, "paragraph": str})
    figures = dict.fromkeys(("lines", "words", "distinct_words", "shortest", "longest"), int)
    database.create_table("sources", {"name": str, **figures})


def index_words(database: "Database") -> None:
    database.table("words").create_index(["word"], "words_by_text")


def create_pattern_tables(database: "Database", pattern: Pattern, info: ModelInfo) -> None:
    name = pattern.name
    for table, columns in (
        (f"contexts_{name}", ("key", "id", *info.context_columns(pattern))),
        (f"followers_{name}", ("key", *info.columns(pattern))),
    ):
        database.create_table(table, dict.fromkeys(columns, int), pk="key")
    database.create_table(
        f"shortlists_{name}", {"id": int, "ledgers": bytes, "shortlist": bytes}, pk="id"
    )
    if pattern.unit == WORD:
        view = f"ngrams_{pattern.order}" if pattern.is_ngram else f"skips_{name}"
        database.create_view(view, _view(pattern, info))


def _view(pattern: Pattern, info: ModelInfo) -> str:
    """SQL that shows a pattern's rows as words, from the oldest, w1, to the follower."""
    keys, last = info.keys, pattern.order
    links = [
        (f"contexts_{ancestor.name}", f"c{depth}", f"w{last - depth}")
        for depth, ancestor in enumerate(pattern.lineage()[1:], 1)
    ] + [(f"followers_{pattern.name}", "f", f"w{last}")]
    tables, conditions, parent = [], [], "0"
    for table, row, word in links:
        tables += [f"{table} {row}", f"words {word}"]
        # The same join is written three ways, so that SQLite finds an index for any given words.
        conditions += [
            f"{row}.key = {keys.pack_sql(parent, f'{word}.id')}",
            f"{row}.key BETWEEN {keys.pack_sql(parent, 0)}"
            f" AND {keys.pack_sql(parent, keys.last_word)}",
            f"{word}.id = {keys.word_sql(f'{row}.key')}",
        ]
        parent = f"{row}.id"
    shown = [f"w{place}.word AS w{place}" for place in range(1, last + 1)]
    if info.stored:
        shown.append(f"f.level / {LOG_SCALE}.0 - {LOG_OFFSET} AS log10_probability")
    else:
        shown += [f"f.{column} AS {column}" for column in info.columns(pattern)]
    return f"SELECT {', '.join(shown)}\nFROM {', '.join(tables)}\nWHERE {' AND '.join(conditions)}"
