"""Which files of a folder or an archive are read."""

import gzip

import pytest

from ngram_tui.errors import SourceError
from tests.documents import read_with_summary, write, zipped

SECRETS = ["credentials", "passwords.txt", "recovery-codes.txt"]


@pytest.mark.parametrize("source", ["notes", "notes.zip"])
def test_files_of_secrets_are_skipped_and_named_unless_raw(source):
    files = {"a.txt": "prose", **dict.fromkeys(SECRETS, "Snicklefritzq")}
    files["site.pem.gz"] = gzip.compress(b"Snicklefritzq")
    write("notes.zip", zipped(files))
    for name, data in files.items():
        write(f"notes/{name}", data)
    names = ", ".join(f"{source}/{name}" for name in list(files)[1:])
    assert read_with_summary(source) == (["prose"], [f"Skipped, as a file of secrets: {names}"])
    assert read_with_summary(source, verbatim=True) == (["prose", *["Snicklefritzq"] * 4], [])


def test_a_file_of_secrets_is_skipped_even_if_it_is_named():
    with pytest.raises(SourceError, match=r"no text found.* a file of secrets: passwords.zip"):
        read_with_summary(write("passwords.zip", zipped({"mail.txt": "Snicklefritzq"})))


@pytest.mark.parametrize("other", ["notes/sub", "notes/sub/b.txt"])
def test_a_file_counts_once_though_two_sources_hold_it(other):
    write("notes/a.txt", "one")
    write("notes/sub/b.txt", "two")
    for sources in ("notes", other), (other, "notes"):
        paragraphs, summary = read_with_summary(*sources)
        assert sorted(paragraphs) == ["one", "two"]
        assert summary == ["Skipped, as counted already: notes/sub/b.txt"]


def test_archives_are_read_three_deep():
    data = zipped({"a.txt": "four"})
    for text in ("three", "two"):
        data = zipped({"a.txt": text, "b.zip": data})
    data = zipped({"a.txt": "one", "b.zip": data, "c.zip": "cut short"})
    assert read_with_summary(write("a.zip", data)) == (
        ["one", "two", "three"],
        [
            "Skipped, as too deep in archives: a.zip/b.zip/b.zip/b.zip",
            "Skipped, damaged: a.zip/c.zip",
        ],
    )


def test_looking_ahead_through_mail_takes_no_file_from_its_folder():
    for name in "ab":
        write(
            f"mail/{name}.eml",
            f"From: me@example.org\nSubject: Fwd: x\n\nThese are the words of {name}.",
        )
        write(f"notes/{name}.txt", name)
    assert len(read_with_summary("mail", "notes", senders=("me",))[0]) == 4
