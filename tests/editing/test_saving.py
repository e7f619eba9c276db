"""Nothing is lost, and nothing is learned or written unasked."""

import codecs
from pathlib import Path

import pytest

from ngram_tui.errors import SourceError
from ngram_tui.storage.files import recovery, text_file
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import LARGEST, load
from tests.driver import editing, headless
from tests.helpers import learned

AWKWARD = "crlf\r\nlf\ncr\rfeed\x0c next\x85 sep\u2028 nul\0 esc\x1b café  \r\nend"


@pytest.mark.parametrize(
    ("mark", "codec"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
async def test_every_byte_that_was_not_edited_is_kept(mark, codec):
    Path("a.txt").write_bytes(mark + AWKWARD.encode(codec))
    async with editing("a.txt") as user:
        await user.send("<ctrl+a><delete><ctrl+z><ctrl+end>!<enter><ctrl+s>")
    assert Path("a.txt").read_bytes() == mark + f"{AWKWARD}!\r\n".encode(codec)


async def test_saving_follows_a_link_and_keeps_permissions():
    real = Path("real.txt")
    real.write_text("a")
    real.chmod(0o640)
    Path("link.txt").symlink_to(real)
    async with editing("link.txt") as user:
        await user.send("b<ctrl+s>")
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("ab", 0o640)
    assert Path("link.txt").is_symlink()
    assert len(list(Path().iterdir())) == 2


@pytest.mark.parametrize("cause", ["read-only", "another program", "cannot hold", "No space"])
async def test_a_failed_save_offers_to_save_elsewhere(monkeypatch, cause):
    path = Path("a.txt")
    path.write_bytes(b"caf\xe9")
    async with editing(path, encoding="windows-1252") as user:
        if cause == "read-only":
            path.chmod(0o444)
        elif cause == "another program":
            path.write_bytes(b"CAF\xe9")
        before, added = path.read_bytes(), "中" if cause == "cannot hold" else "s"
        with monkeypatch.context() as patch:
            if cause == "No space":
                patch.setattr("os.fsync", lambda _: Path("/dev/full").write_text("x"))
            await user.send(f"{added}<ctrl+s>")
        assert cause in user.picture()
        await user.type("s", "<enter>", "b.txt<enter>")
    assert path.read_bytes() == before
    assert Path("b.txt").read_bytes() == f"café{added}".encode(
        "cp1252" if added == "s" else "utf-8"
    )


async def test_save_as_asks_before_it_overwrites():
    Path("a.txt").write_text("precious")
    async with editing() as user:
        await user.type("new<ctrl+s>", "a.txt<enter>")
        assert Path("a.txt").read_text() == "precious"
        await user.type("o", "<enter>")
    assert Path("a.txt").read_text() == "new"


@pytest.mark.parametrize(
    ("answer", "saved", "ends"), [("s", "ab", True), ("d", "a", True), ("c", "a", False)]
)
async def test_quitting_with_changes_asks(home, answer, saved, ends):
    Path("a.txt").write_text("a")
    async with editing("a.txt") as user:
        await user.send("b")
        user.settle()
        await user.type("<ctrl+q>", "and so did", answer, "<enter>")
        assert (user.app.return_code == 0) == ends
    assert Path("a.txt").read_text() == saved
    assert bool(list(home.glob("recovery/*"))) != ends


async def test_a_burst_keeps_its_order_through_dialogs():
    async with editing() as user:
        await user.send("one<f1>q<ctrl+s>a.txt<enter> two<ctrl+n>s<enter>three")
        assert (Path("a.txt").read_text(), user.text) == ("one two", "three")


async def test_new_and_open():
    Path("old.txt").write_bytes(b"caf\xe9")
    async with editing() as user:
        await user.type("draft<ctrl+n>", "d", "<enter>", "<ctrl+o>", "old.txt<enter>", "<enter>")
        assert user.text == "café"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(bytes(range(256)), "binary"), (b"a" * (LARGEST + 1), "20 MB")],
    ids=["binary", "large"],
)
def test_unfit_files_are_refused(data, cause):
    Path("a").write_bytes(data)
    with pytest.raises(SourceError, match=cause):
        load(Path("a"))


async def test_saving_learns_only_what_was_written_and_says_so_once():
    Path("a.txt").write_text("theirs\n")
    async with editing("a.txt") as user:
        await user.send("<ctrl+s>")
        user.settle()
        assert learned() == {}
        await user.type("tbe<backspace><backspace>he woodjit<ctrl+s>", "<f12>", "b.txt<enter>")
        assert len(user.notices) == 1
    assert learned() == {"the": 1, "woodjit": 1}


async def test_private_mode_writes_nothing_but_the_document(home):
    async with editing("a.txt", private=True) as user:
        await user.send("woodjit woodjit<ctrl+s><ctrl+l> more <ctrl+g>")
        user.settle()
        assert "PRIVATE" in user.picture()
    assert {path.name for path in home.iterdir()} == {"starter.db", "demo.db"}


async def test_the_private_toggle_removes_the_copy_and_its_text_is_never_learned(home):
    async with editing("a.txt") as user:
        await user.send("open")
        user.settle()
        await user.send("<f7><enter>hidden")
        user.settle()
        assert not list(home.glob("recovery/*"))
        await user.send("<f7><enter>public<ctrl+s>")
    assert learned() == {"open": 1, "public": 1}


async def test_the_forget_key():
    async with editing() as user:
        await user.type("very mu<ctrl+g>", "f", "<enter>")
        assert "much" not in [slot.word for slot in user.offer.slots]


@pytest.mark.parametrize("added", ["x" * 200, "\x01" * 50], ids=["large", "binary"])
async def test_what_would_not_open_again_is_not_saved(monkeypatch, added):
    monkeypatch.setattr(text_file, "LARGEST", 100)
    Path("a.txt").write_text("kept")
    async with editing("a.txt") as user:
        await user.paste(added)
        await user.send("<ctrl+s>")
        assert "would not open again" in user.picture()
    assert Path("a.txt").read_text() == "kept"


async def test_recovery_of_a_file_that_no_longer_opens_cannot_empty_it():
    async with editing("a.txt") as user:
        await user.send("mine")
    Path("a.txt").write_bytes(bytes(100))
    async with editing() as user:
        await user.send("<ctrl+z><ctrl+s>")
        assert (user.text, "already exists" in user.question) == ("mine", True)


@pytest.mark.parametrize("opened", ["a.txt", None])
async def test_after_recovery_a_changed_file_is_guarded_until_undo(opened):
    Path("a.txt").write_text("old")
    async with editing("a.txt") as user:
        await user.send(" mine")
    Path("a.txt").write_text("newer")
    async with editing(opened) as user:
        await user.send("<ctrl+s>")
        assert "changed by another program" in user.question
        await user.send("<escape><ctrl+z>!<ctrl+s>")
    assert Path("a.txt").read_text() == "newer!"


def test_no_damaged_byte_in_a_recovery_copy_stops_the_editor(home, caplog):
    with headless("a.txt") as session:
        session.paste("nearly lost")
    [copy] = home.glob("recovery/*.db")
    whole = copy.read_bytes()
    for place in [place for place, byte in enumerate(whole) if byte][::2]:
        copy.write_bytes(whole[:place] + b"\xff" + whole[place + 1 :])
        caplog.clear()
        is_readable = bool(recovery.abandoned())
        assert (copy.exists(), len(caplog.messages)) == (is_readable, not is_readable)
    assert list(home.glob("recovery/*.damaged"))


@pytest.mark.parametrize("data", [b"{", b"\xff", b"[" * 100_000], ids=["cut", "byte", "deep"])
def test_damaged_settings_are_set_aside(home, caplog, data):
    (home / "settings.json").write_bytes(data)
    assert Settings.load() == Settings.load() == Settings()
    assert (len(caplog.messages), (home / "settings.json.damaged").read_bytes()) == (1, data)


async def test_private_mode_mentions_a_waiting_copy_and_recovery_a_newer_file():
    async with editing("a.txt") as user:
        await user.send("crashed")
    async with editing("a.txt", private=True) as user:
        assert "is waiting" in user.notices[0]
        await user.send("newer<ctrl+s>")
    async with editing("a.txt") as user:
        assert (user.text, "has changed since" in user.notices[0]) == ("crashed", True)


async def test_the_notice_of_recovery_names_the_writers_own_keys():
    async with editing("a.txt") as user:
        await user.send("crashed")
    Settings.store(keys={"save": "f2", "undo": ""})
    async with editing("a.txt") as user:
        assert user.notices[0].endswith("F2 keeps it; Esc Esc u drops it.")
