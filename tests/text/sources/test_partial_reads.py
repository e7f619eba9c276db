"""A file that is read in part says so and unlearns nothing. An emptied file is unlearned."""

from pathlib import Path

import pytest

from ngram_tui.editing.learner import Learner
from ngram_tui.errors import SourceError
from ngram_tui.notices import heard_by
from ngram_tui.predictor.personal.earlier_writing import learn_sources
from ngram_tui.predictor.personal.ledger import open_ledger
from ngram_tui.text.sources.options import ReadOptions
from tests.documents import SAMPLES, read_with_summary, unzipped, write, zipped

LEFT_OPEN = [
    *(("a.tex", each) for each in (r"\cite{key", r"\label{a", "$x", r"\[", r"\iffalse", r"\item[")),
    *(("a.tex", each) for each in (r"\textbf{", r"\begin{verbatim}", r"\begin{itemize}")),
    *(("a.html", each) for each in ("<!--", "<script>", "<pre>", '<a href="x', "<div hidden>")),
    *(("a.md", each) for each in ("```", "~~~ python", "<!--", "<style>")),
]


def lines(name, *paragraphs):
    tag = "<p>" * name.endswith("html")
    return "\n\n".join(tag + each for each in paragraphs).split("\n")


def learn(*sources):
    return learn_sources(list(sources), ReadOptions())


def held():
    with open_ledger() as ledger:
        return sorted(text for each in ledger.file.all() for text in each.paragraphs.elements())


@pytest.mark.parametrize(
    ("name", "data"),
    [
        *((name, "\n".join(lines(name, "one", opener, "two"))) for name, opener in LEFT_OPEN),
        ("a.tex", "one\n\n$5\n\nlost\n\n$6"),
        ("a.tex", "\\begin{document}one"),
        ("a.rtf", r"{\rtf1 one\par{\*\x two}"),
        ("a.rtf", r"{\rtf1 one\par} two}"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\none\n\n2\n00:0 -->\ntwo"),
    ],
)
def test_what_is_left_open_is_named(name, data):
    paragraphs, (line,) = read_with_summary(write(name, data))
    assert paragraphs[0].startswith("one")
    assert line.startswith(f"Skipped, in part: {name} (")


def test_a_book_with_a_chapter_missing_is_read_in_part():
    parts = unzipped(SAMPLES / "essay.epub")
    del parts["EPUB/text/ch002.xhtml"]
    _, summary = read_with_summary(write("a.epub", zipped(parts)))
    assert summary == ["Skipped, in part: a.epub (EPUB/text/ch002.xhtml is missing)"]


def test_learning_a_part_adds_it_once_and_unlearns_nothing():
    learn(str(write("a.md", "one\n\ntwo")))
    for _ in range(2):
        summary = learn(str(write("a.md", "one\n\nnew\n\n```\ntwo")))
        assert held() == ["new", "one", "two"]
        assert summary[1].startswith("Skipped, in part: a.md")
    learn(str(write("a.md", "new")))
    assert held() == ["new"]


@pytest.mark.parametrize(("name", "opener"), LEFT_OPEN)
def test_half_typed_markup_unlearns_nothing_and_is_told_once(name, opener):
    learner, told = Learner(None, [""]), []
    with heard_by(lambda message, _: told.append(message)):
        learner.saved(Path(name), lines(name, "one", "two", "three"))
        for _ in range(2):
            learner.saved(Path(name), lines(name, "new", opener, "two", "three"))
            assert held() == ["new", "one", "three", "two"]
        learner.saved(Path(name), lines(name, "new", "two", "three"))
    assert held() == ["new", "three", "two"]
    assert len(told) == 1 and told[0].startswith(name)


def test_closing_markup_that_was_open_from_the_start_learns_only_what_is_new():
    learner = Learner(Path("a.md"), lines("a.md", "one", "```", "old words"))
    learner.saved(Path("a.md"), lines("a.md", "one", "old words", "new words"))
    assert held() == ["new words"]


@pytest.mark.parametrize("source", ["notes", "notes/a.md"])
@pytest.mark.parametrize("rest", ["", " \n", "```\ncode\n```"])
def test_learning_a_file_without_prose_unlearns_it(source, rest):
    write("notes/a.md", "one")
    write("notes/b.md", "two")
    learn("notes")
    write("notes/a.md", rest)
    assert "Unlearned 1 file with no prose any more." in learn(source)
    assert held() == ["two"]
    with pytest.raises(SourceError, match="empty"):
        learn("notes/a.md")


@pytest.mark.parametrize("data", [bytes(99), "```\none"])
def test_a_file_that_cannot_be_read_stays_learned(data):
    write("notes/a.md", "one")
    write("notes/b.md", "two")
    learn("notes")
    write("notes/a.md", data)
    learn("notes")
    with pytest.raises(SourceError):
        learn("notes/a.md")
    assert held() == ["one", "two"]


def test_a_mailbox_with_an_unreadable_message_is_read_in_part():
    def mailbox(*bodies):
        start = b"From me Mon Jan  4 10:00:00 2027\nFrom: me@example.org\n\n"
        return str(write("a.mbox", b"".join(start + body + b"\n\n" for body in bodies)))

    learn(mailbox(b"one", b"two"))
    learn(mailbox(b"one", b"tw\xff", b"three"))
    assert held() == ["one", "three", "two"]
