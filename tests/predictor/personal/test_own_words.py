"""Snippets and added words."""

import asyncio
from pathlib import Path

import pytest

from ngram_tui.predictor.personal import own_words
from ngram_tui.predictor.personal.learning import forget, learn_changes
from ngram_tui.storage.files.settings import Settings
from tests.driver import editing
from tests.helpers import learned, refused, run, words
from tests.language_client import language_client

ADDRESS = "14 Larkspur Road\nBristol BS7 8QT [b]"


async def test_a_snippet_is_the_first_candidate_and_is_not_learned():
    run("ngram-model", "snippet", "addr", "-", input=ADDRESS + "\n")
    async with editing("a.txt") as user:
        await user.send("At (Addr")
        assert "Addr → 14 Larkspur Road ↵ Bristol" in user.picture()
        await user.send("<tab>)<ctrl+s>")
    assert Path("a.txt").read_text() == f"At ({ADDRESS})"
    assert "larkspur" not in learned()


async def test_a_snippet_from_a_selection():
    async with editing() as user:
        await user.type("0117 496 0000<ctrl+a><alt+s>", ";tel<enter>")
        user.settle()
        await user.send("<ctrl+a>;tel<tab>")
        assert user.text == "0117 496 0000"


def test_listing_and_removing_snippets(home, open_predictor):
    run("ngram-model", "snippet", "addr", ADDRESS)
    assert "Road ↵ Bristol" in run("ngram-model", "snippet")
    assert ADDRESS not in words(open_predictor(personal=False).suggest("addr"))
    run("ngram-model", "erase", "--all")
    assert run("ngram-model", "snippet", "addr") == ADDRESS + "\n"
    run("ngram-model", "snippet", "addr", "--remove")
    assert b"Larkspur" not in (home / "personal.db").read_bytes()
    assert "no snippet" in refused("ngram-model", "snippet", "addr", "--remove")
    assert "no space" in refused("ngram-model", "snippet", "my addr", "text")


def test_added_words_are_offered_at_once_in_their_spelling(open_predictor):
    Path("list.txt").write_bytes("\ufeffQuillhorn\r\nmp3player, zQuark\r\n".encode())
    assert "add --from" in run("ngram-model", "learn", "list.txt")
    run("ngram-model", "erase", "--all")
    assert "3 word" in run("ngram-model", "add", "--from", "list.txt")
    run("ngram-model", "erase", "--all")
    predictor = open_predictor()
    for typed, word in ("Quillh", "Quillhorn"), ("a quillh", "Quillhorn"), ("my mp3", "mp3player"):
        assert words(predictor.suggest(typed, 1)) == [word]
    assert not learned()
    run("ngram-model", "add", "--remove", "quillhorn")
    forget("zquark")
    assert not {"Quillhorn", "zQuark"} & {
        *words(predictor.suggest("Quillh")),
        *words(predictor.suggest("zQ")),
    }
    assert "no word" in refused("ngram-model", "add", "123")


def test_the_language_server_has_snippets_added_words_and_phrases():
    own_words.set_snippet("addr", ADDRESS)
    own_words.add(["Quillhorn"])
    with language_client("file:///a.txt") as client:
        client.open("With kind regards from all of us.\n" * 12 + "With kind reg\naddr\nquillh")
        listed = [
            [item["textEdit"]["newText"] for item in client.items("completion", line, column)]
            for line, column in ((12, 13), (13, 4), (14, 6))
        ]
        ghosts = [
            client.items("inlineCompletion", *at)[0]["insertText"] for at in ((13, 4), (14, 6))
        ]
    assert listed[0][1].startswith("regards from all")
    assert (listed[1][0], listed[2][0], ghosts) == (ADDRESS, "Quillhorn", [ADDRESS, "quillhorn"])


async def names(user):
    await asyncio.to_thread(user.settle)
    await user.pilot.pause()
    return [entry.name for entry in user.app.screen.shown]


async def test_the_screen_of_words(open_predictor):
    learn_changes("a", ["woodjit woodjit zebra"])
    Path("mine").mkdir()
    Path("mine/a.txt").write_text("yonder")
    async with editing() as user:
        await user.send("<alt+w>")
        assert await names(user) == ["woodjit", "zebra"]
        await user.type("zeb", "<enter>", "r<enter>")
        assert await names(user) == []
        assert "zebra" not in words(open_predictor().suggest("zebr"))
        await user.type("ra<enter>", "u<enter>", "<enter>")
        await user.type("<enter>", "a<enter>", "Zebrafish<enter>")
        await user.type("<enter>", "n<enter>", "zebra1<enter>", "striped<enter>")
        assert await names(user) == ["zebra1", "Zebrafish"]
        assert "zebra" in words(open_predictor().suggest("zebr"))
        await user.type("<enter>", "l<enter>", "mine<enter>")
    assert "yonder" in learned()


@pytest.mark.parametrize(
    "keys", [["<ctrl+a><alt+s>", "x<enter>"], ["<alt+w>", "<enter>", "<enter>", "x<enter>"]]
)
async def test_private_mode_keeps_none(home, keys):
    async with editing(private=True) as user:
        await user.type("text", *keys)
        assert "Private mode stores nothing" in user.notices[0]
    assert not (home / "personal.db").exists()


async def test_no_snippet_is_overwritten_and_a_refused_name_is_asked_again():
    run("ngram-model", "snippet", "ph", "555-1234")
    assert "has that name" in refused("ngram-model", "snippet", "PH", "other")
    async with editing() as user:
        await user.type("my text<ctrl+a><alt+s>", "ph<enter>")
        assert "has that name" in user.picture()
        await user.type("a b<enter>", "mine<enter>")
        user.settle()
        assert user.text == "my text"
    listed = run("ngram-model", "snippet")
    assert "555-1234" in listed and "my text" in listed


@pytest.mark.parametrize("entry", ["C++", "123"])
def test_add_drops_no_part_of_what_was_named(entry):
    assert entry in refused("ngram-model", "add", "Woodjit", entry)


def test_erasing_all_clears_recent_files_and_spares_what_was_chosen(open_predictor):
    run("ngram-model", "snippet", "ph", "555-1234")
    run("ngram-model", "add", "Quillhorn")
    Settings.store(recent_files=["diary.txt"])
    run("ngram-model", "erase", "--all", "--unsaved")
    assert Settings.load().recent_files == []
    assert "555-1234" in run("ngram-model", "snippet")
    assert "Quillhorn" in words(open_predictor().suggest("Quillh"))


@pytest.mark.parametrize("private", [False, True])
async def test_private_mode_records_no_recent_file(private):
    async with editing("diary.txt", private=private) as user:
        await user.send("today<ctrl+s>")
    assert len(Settings.load().recent_files) == (not private)
