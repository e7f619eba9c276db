"""The files that weights are fitted on, and the records of what the shipped ones were."""

import gzip
import hashlib
import json
from pathlib import Path

import pytest

from scripts import make_corpora, provenance
from tests.documents import write, zipped

PREDICTOR = Path(__file__).parents[2] / "predictor"
WEIGHTS = sorted(PREDICTOR.rglob("*.np[yz]"))


def by_hash(lines):
    return sorted(lines, key=lambda line: hashlib.sha256(line.encode()).hexdigest())


def lines_of(name):
    data = Path("corpora", name).read_bytes()
    return (gzip.decompress(data) if name.endswith(".gz") else data).decode().splitlines()


@pytest.fixture
def swiftkey(monkeypatch):
    """A small archive with the real one's layout, line ends and stray bytes."""
    sizes = {"test.txt": 2, "tune.txt": 3, "train.txt.gz": 5}
    monkeypatch.setattr(make_corpora, "SWIFTKEY", {"en_US": sizes})
    members = {
        f"final/en_US/en_US.{kind}.txt": "".join(
            f"line\0{number} \x1a é\r\n\r\n" for number in range(start, start + 30)
        )
        for kind, start in (("blogs", 0), ("news", 20), ("twitter", 40))
    }
    return str(write("swiftkey.zip", zipped(members)))


def test_swiftkey_lines_are_dealt_by_hash_and_never_shared(swiftkey):
    make_corpora.main(["corpora", "--swiftkey", swiftkey])
    lines = by_hash(f"line {number} é" for number in range(70))
    found = list(map(lines_of, ("test.txt", "tune.txt", "train.txt.gz")))
    assert found == [lines[:2], lines[2:5], lines[5:10]]


def test_the_novel_loses_its_front_and_back_and_a_treebank_its_annotations():
    story = ["Chapter 1", *(f"Paragraph {number}." for number in range(9))]
    write("novel.txt", "\r\n\r\n".join(["Title", *story, "Afterword by someone", "Thanks."]))
    write("ru.conllu", "# sent_id = 1\n# text = Да.\n1\tДа\n\n# text = Нет.\n# text_en = No.\n")
    make_corpora.main(["corpora", "--novel", "novel.txt", "--russian", "ru.conllu"])
    assert lines_of("one-writer-past.txt") == story[:8]
    assert lines_of("one-writer-next.txt") == story[8:]
    assert lines_of("languages/ru.txt") == by_hash(["Да.", "Нет."])


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--swiftkey", "not a zip"), ("--novel", "Chapter 1"), ("--hindi", "CoNLL-U")],
)
def test_a_wrong_archive_is_named_and_nothing_is_written(option, cause):
    with pytest.raises(SystemExit, match=f"{option}: .*{cause}"):
        make_corpora.main(["corpora", option, str(write("other.txt", "Some words."))])
    assert not Path("corpora").exists()


def test_an_archive_that_is_too_small_is_refused(swiftkey):
    make_corpora.SWIFTKEY["en_US"]["train.txt.gz"] = 100
    with pytest.raises(SystemExit, match="70 lines of en_US, not 105"):
        make_corpora.main(["corpora", "--swiftkey", swiftkey])


def test_a_record_describes_the_text_and_not_its_compression():
    write("corpora/swiftkey-train.txt.gz", gzip.compress(b"one two\nthree\n"))
    provenance.record(write("a.npz", "x"), Path("corpora"), ["swiftkey-train.txt.gz"], epochs=3)
    stored = json.loads(Path("a.json").read_text())
    text = stored["texts"]["swiftkey-train.txt.gz"]
    assert (stored["epochs"], text["lines"], text["words"]) == (3, 2, 3)
    assert text["sha256"] == hashlib.sha256(b"one two\nthree\n").hexdigest()


@pytest.mark.parametrize("weights", WEIGHTS, ids=lambda path: path.name)
def test_shipped_weights_have_a_record_that_is_theirs(weights):
    stored = json.loads(weights.with_suffix(".json").read_text())
    assert stored["sha256"] == provenance.sha256(weights)
    swiftkey = [text for name, text in stored["texts"].items() if name.startswith("swiftkey")]
    assert swiftkey and all("no licence" in text["credit"] for text in swiftkey)
    if "first network" in stored:
        assert stored["first network"] == provenance.sha256(weights.with_name("counts.npz"))
