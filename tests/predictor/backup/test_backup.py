"""Backups between two homes."""

import gzip
import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ngram_tui.errors import NgramError
from ngram_tui.predictor.backup.backup import back_up, restore
from ngram_tui.predictor.personal import learning, own_words
from ngram_tui.storage.files import backup_file, locations, phrases
from ngram_tui.storage.files.settings import Settings
from tests.helpers import learned, query, refused, run

BACKUP = Path("words.json.gz")
LETTER = ["Dear Frobisham, the woodjit is mended.", "It runs as well as it ever did before now."]


@pytest.fixture
def elsewhere(home, tmp_path_factory):
    """Within this, all happens in a second home."""
    other = tmp_path_factory.mktemp("other")
    (other / "starter.db").hardlink_to(home / "starter.db")

    @contextmanager
    def enter():
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("NGRAM_HOME", str(other))
            yield other

    return enter


def table(name):
    return query(locations.personal_model(), f"SELECT * FROM {name} ORDER BY 1")


def everything():
    """All that suggestions go by."""
    tables = ("grams", "contexts", "forgotten", "added", "snippets")
    return (
        [sorted(table(name)) for name in tables],
        learning.sources(),
        Settings.load(),
        phrases.load(),
    )


def fill():
    Path("letter.txt").touch()
    learning.learn_whole({"letter.txt": LETTER, "copy.txt": LETTER, "-": ["Grüße 😴"] * 2})
    own_words.add(["Quillhorn", "mother-in-law"])
    own_words.set_snippet("sig", "Best,\n{{cursor}}Ann")
    learning.forget("snarkle")
    Settings.store(fewest_keys=True, keys={"save": "f2"})
    phrases.store({"Tea": ["No sugar."]})


def test_a_round_trip_between_two_homes(elsewhere):
    fill()
    assert "3 learned texts, 2 added words, 1 snippet" in run("ngram-model", "backup", BACKUP)
    assert BACKUP.stat().st_mode & 0o777 == 0o600
    assert b"snarkle" not in gzip.decompress(BACKUP.read_bytes())
    first = everything()
    with elsewhere():
        assert "Restored 3 learned texts" in run("ngram-model", "restore", BACKUP)
        assert everything() == first
        assert "nothing new" in run("ngram-model", "restore", BACKUP)
        back_up(BACKUP)
    assert not any(restore(BACKUP).counts.values()) and everything() == first


def test_every_table_is_backed_up_or_is_counted_from_those_that_are():
    fill()
    sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_*'"
    backed_up = {"documents", "paragraphs", "added", "snippets", "forgotten"}
    assert {name for (name,) in query(locations.personal_model(), sql)} - backed_up == {
        "grams",
        "contexts",
        "sentences",
        "cues",
    }


@pytest.mark.parametrize("source", ["/a/letter.txt", "/b/moved.txt"])
def test_a_later_draft_here_is_kept_and_what_both_have_counts_once(elsewhere, source):
    learning.learn_whole({"/a/letter.txt": LETTER})
    back_up(BACKUP)
    with elsewhere():
        learning.learn_whole({source: [LETTER[0].replace("mended", "oiled"), LETTER[1]]})
        for _ in range(2):
            restore(BACKUP)
            assert [learned()[word] for word in ("woodjit", "runs", "mended", "oiled")] == [1] * 4
        learning.erase([source, "/a/letter.txt"])
        assert not learned()


def test_another_text_of_the_same_name_adds_only_what_is_missing(elsewhere):
    learning.learn_whole({"-": [*LETTER, "Yours, Ann"]})
    back_up(BACKUP)
    with elsewhere():
        learning.learn_whole({"-": ["Buy oats and barley for those ponies.", "Yours, Ann"]})
        restore(BACKUP)
        assert [learned()[word] for word in ("woodjit", "barley", "yours")] == [1, 1, 1]


def test_restored_talk_is_erased_with_the_talk_of_this_machine(elsewhere):
    learning.learn_spoken("My woodjit hurts.")
    back_up(BACKUP)
    with elsewhere():
        restore(BACKUP)
        assert learning.erase([str(locations.talk_folder())]).paragraphs == [1] and not learned()


def test_a_day_of_talk_on_two_machines_counts_once_however_often_it_travels(elsewhere):
    with elsewhere():
        learning.learn_spoken("Buy oats and barley for those ponies.")
    lines = ["My woodjit hurts.", "Please fetch a quillhorn now.", "Where has that snarkle gone?"]
    for line in lines:
        learning.learn_spoken(line)
        with elsewhere():
            back_up(theirs := Path("theirs.gz"))
        restore(theirs)
        back_up(BACKUP)
        with elsewhere():
            restore(BACKUP)
            there = learned()
    for counts in (there, learned()):
        assert [counts[word] for word in ("barley", "woodjit", "quillhorn", "snarkle")] == [1] * 4


def test_a_numbered_snippet_does_not_come_back_as_a_copy(elsewhere):
    own_words.set_snippet("sig", "Ann")
    with elsewhere():
        own_words.set_snippet("sig", "Bo")
    for _ in range(2):
        back_up(BACKUP)
        with elsewhere():
            restore(BACKUP)
            assert table("snippets") == [("sig", "Bo"), ("sig2", "Ann")]
            back_up(BACKUP)
        restore(BACKUP)
        assert table("snippets") == [("sig", "Ann"), ("sig2", "Bo")]


def test_what_was_chosen_here_wins_and_nothing_is_lost(elsewhere, open_predictor):
    fill()
    Settings.store(theme="ngram-light", model="/no/such.db", speech_command=["touch", "ran"])
    back_up(BACKUP)
    with elsewhere():
        learning.forget("woodjit")
        learning.forget("Quillhorn")
        own_words.add(["snarkle"])
        own_words.set_snippet("sig", "Love, Bo")
        Settings.store(theme="nord", keys={"quit": "f3"})
        phrases.store({"Tea": ["Milk, please."]})
        notes = restore(BACKUP).notes
        assert phrases.load() == {"Tea": ["Milk, please.", "No sugar."]}
        assert "speech_command" in notes[2] and not Settings.load().speech_command
        assert "sig2" in notes[0] and "/no/such.db is not here" in notes[1]
        assert not any(restore(BACKUP).counts.values())
        assert table("snippets") == [("sig", "Love, Bo"), ("sig2", "Best,\n{{cursor}}Ann")]
        assert [word for word, _ in table("added")] == ["mother-in-law", "snarkle"]
        assert b"woodjit" not in locations.personal_model().read_bytes() and learned()["mended"]
        assert open_predictor().suggest("a snarkl")[0].word == "snarkle"
        here = Settings.load()
        assert (here.theme, here.fewest_keys, here.model) == ("nord", True, "")
        assert here.keys == {"save": "f2", "quit": "f3"}


def test_the_personal_model_of_each_release_can_be_backed_up(elsewhere, home):
    for old in (Path(__file__).parents[2] / "released").glob("*/personal.db"):
        shutil.copy(old, locations.personal_model())
        back_up(BACKUP)
        first = everything()
        with elsewhere():
            locations.personal_model().unlink(missing_ok=True)
            restore(BACKUP)
            assert everything() == first and learned()


def with_parts(**parts):
    return json.dumps({"format": "ngram-tui backup", "version": 1, "parts": parts}).encode()


def with_paragraphs(paragraphs):
    document = {"source": "/a", "family": 1, "fingerprint": "", "paragraphs": paragraphs}
    return with_parts(added=["Zorblat"], learned=[document])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is no backup"),
        (b"Dear diary", "is no backup"),
        (b"[" * 100_000, "is no backup"),
        (with_parts().replace(b": 1", b": 2"), "newer ngram-tui"),
        (with_parts(added=["Zorblat"], forgotten=["00"]), "forgotten: a digest"),
        (with_parts(added=["Zorblat"], snippets={"a b": "c"}), "no snippet can have"),
        (with_parts(added=["Zorblat"], settings=[]), "settings: list in place of dict"),
        (with_paragraphs({"a b": -1}), "not as learning stores it"),
        (with_paragraphs({"a \x1b[2J": 1}), "not as learning stores it"),
        (with_paragraphs({"a \ud800": 1}), "damaged"),
        (with_paragraphs({"a b": 10**12}), "too many copies"),
        (gzip.compress(b" " * 5_000_000), "at most"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_changes_nothing(home, monkeypatch, data, message):
    monkeypatch.setattr(backup_file, "LARGEST", 1_000_000)
    BACKUP.write_bytes(data)
    before = set(home.iterdir())
    with pytest.raises(NgramError, match=message):
        restore(BACKUP)
    assert set(home.iterdir()) == before


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.floats(0, 1, exclude_max=True), st.booleans())
def test_a_changed_or_cut_file_is_refused(share, is_cut):
    data = bytearray(gzip.compress(with_paragraphs({"the woodjit": 1}), mtime=0))
    place = 10 + int(share * (len(data) - 10))  # the header holds nothing of the content
    data[place:] = b"" if is_cut else bytes([data[place] ^ 1]) + data[place + 1 :]
    BACKUP.write_bytes(data)
    with pytest.raises(NgramError, match="damaged"):
        restore(BACKUP)
    assert not locations.personal_model().exists()


def test_a_backup_writes_over_nothing_but_an_earlier_one_and_only_if_told_to():
    Path("diary.md").write_text("Dear diary")
    assert "is no backup" in refused("ngram-model", "backup", "diary.md", "--replace")
    back_up(BACKUP)
    assert "exists" in refused("ngram-model", "backup", BACKUP)
    assert "Saved" in run("ngram-model", "backup", BACKUP, "--replace")
    assert Path("diary.md").read_text() == "Dear diary"
