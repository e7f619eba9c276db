"""Everything on disk: the SQLite schemas, all SQL, and safe reading and writing of files."""
