"""What is erased or emptied is gone, and a removal that fails says how far it came."""

import random
import resource
from pathlib import Path

from ngram_tui.predictor.personal.learning import erase, learn_whole, sources
from ngram_tui.storage.personal.writer import PersonalWriter
from tests.helpers import learned, refused, run


def learn(documents):
    for name in documents:  # a copy of a file that is gone would be taken for its new name
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()
    return learn_whole({str(Path(name).resolve()): text for name, text in documents.items()})


def test_erase_finishes_its_list():
    learn(
        {"a.txt": ["one"], "a2.txt": ["one"], "c.txt": ["two"], "d.txt": ["three"], "e": ["four"]}
    )
    assert run("ngram-model", "erase", "a.txt", "a2.txt", "c.txt").count("Erased 1 paragraph") == 3
    assert "typo.txt: nothing was learned" in refused("ngram-model", "erase", "typo.txt", "d.txt")
    assert learned() == {"four": 1}


def test_erasing_a_folder_spares_names_that_only_begin_alike():
    learn({"a/b": ["one"], "a/c/d": ["two"], "a.b": ["three"], "a0": ["four"]})
    assert erase([str(Path("a").resolve())]).paragraphs == [2]
    assert learned().keys() == {"three", "four"}


def test_learning_an_emptied_file_unlearns_it():
    learn({"a": ["one"], "b": ["two"]})
    assert learn({"a": [], "b": ["two"], "never learned": []}) == 0
    assert (learned(), len(sources())) == ({"two": 1}, 1)


def test_a_removal_that_runs_out_of_room_says_so_and_a_retry_finishes_it(home):
    chooser = random.Random(0)
    filler = ["".join(chooser.choices("abcdefg    ", k=60)) for _ in range(1500)]
    learn({"filler": filler, "diary": ["my woodjit"]})
    limit = (home / "personal.db").stat().st_size // 2

    def run_short_of_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    message = refused("ngram-model", "erase", "diary", preexec_fn=run_short_of_room)
    assert "is removed" in message and "woodjit" not in learned()
    assert "Finished an earlier removal" in run("ngram-model", "erase", "diary")
    assert not [path for path in home.glob("personal.db*") if b"woodjit" in path.read_bytes()]
    assert "nothing was learned" in refused("ngram-model", "erase", "diary")


def test_a_family_of_copies_is_read_once_however_many_they_are(monkeypatch):
    read, family = [], PersonalWriter.family
    monkeypatch.setattr(
        PersonalWriter, "family", lambda file, number: read.append(number) or family(file, number)
    )
    copies = {f"copies/{number}": ["one two"] for number in range(50)}
    assert (learn(copies), learn(copies), learned()) == (2, 0, {"one": 1, "two": 1})
    erase([str(Path("copies").resolve())])
    assert not learned() and len(read) <= 3
