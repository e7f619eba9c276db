"""The personal model's tables, as the migrations that lead to them."""

import sqlite3
from typing import TYPE_CHECKING

from ngram_tui.storage.files.database import schema_editor

if TYPE_CHECKING:
    from sqlite_utils import Database

FORMAT_VERSION = 3


def counts(database: "Database") -> None:
    """The tables that suggestions read. No version changes them, so typing needs no migration."""
    # sqlite-utils cannot express WITHOUT ROWID, which halves these tables, or a partial index.
    for table in (
        "grams (context TEXT, word TEXT, count INTEGER, PRIMARY KEY (context, word))",
        "contexts (context TEXT PRIMARY KEY, total INTEGER, size INTEGER)",
        "forgotten (digest BLOB PRIMARY KEY)",
    ):
        database.execute(f"CREATE TABLE IF NOT EXISTS {table} WITHOUT ROWID")
    database.execute(
        "CREATE INDEX IF NOT EXISTS repeated_grams ON grams (context, count) WHERE count > 1"
    )


def documents(database: "Database") -> None:
    """Give each document its own paragraphs. Version 1 shared them between documents."""
    columns = {"id": int, "source": str, "family": int, "fingerprint": bytes}
    table = database.create_table("documents", columns, pk="id", not_null=["source", "family"])
    table.create_index(["source"], unique=True)
    table.create_index(["family"])
    table.create_index(["fingerprint"])
    database.execute(
        "CREATE TABLE paragraphs (document INTEGER, text TEXT, copies INTEGER,"
        " PRIMARY KEY (document, text)) WITHOUT ROWID"
    )
    if database.table("holdings").exists():
        database.execute(
            "INSERT INTO documents (source, family) SELECT DISTINCT source, 0 FROM holdings"
        )
        database.execute("UPDATE documents SET family = id")
        database.execute(
            "INSERT INTO paragraphs SELECT documents.id, text, count(*) FROM holdings"
            " JOIN documents USING (source) JOIN passages ON passages.id = passage GROUP BY 1, 2"
        )
        database.table("holdings").drop()
        database.table("passages").drop()


def own_words(database: "Database") -> None:
    database.create_table("added", {"word": str, "spelling": str}, pk="word")
    database.create_table("snippets", {"name": str, "text": str}, pk="name")


def sentences(database: "Database") -> None:
    """Version 3 added these. They are left empty here, for the ledger to fill from `paragraphs`."""
    table = database.create_table("sentences", {"id": int, "text": str, "count": int}, pk="id")
    table.create_index(["text"], unique=True)
    database.execute(
        "CREATE TABLE cues (is_favoured INTEGER, cue TEXT, sentence INTEGER, count INTEGER,"
        " PRIMARY KEY (is_favoured, cue, sentence)) WITHOUT ROWID"
    )


def migrate(connection: sqlite3.Connection) -> None:
    """Bring the file up to the present version, within the caller's transaction."""
    from sqlite_utils import Migrations

    migrations = Migrations("personal")
    for step in (counts, documents, own_words, sentences):
        migrations()(step)
    migrations.apply(schema_editor(connection))
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
