"""Choosing, spaces, capitals and corrections, through the keys of the real app."""

import json
import re
from pathlib import Path

import pytest

from benchmarks.typists import Typist, unaided
from ngram_tui.editing.opening import first_position
from ngram_tui.predictor.personal.learning import learn_whole
from ngram_tui.storage.files.settings import Settings
from tests.driver import editing, headless
from tests.helpers import train_on, words


def offered(user):
    return [each.word for each in user.offer.slots]


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("my moth<tab>-in", "my mother-in"),
        ("my moth<tab>- so", "my mother - so"),
        ("my moth<tab>/", "my mother/"),
        ("my moth<tab>'s hat", "my mother's hat"),
        ("my paren<tab>' hat", "my parents' hat"),
        ("my moth<tab>'yes'", "my mother 'yes'"),
        ("my moth<tab>'sure", "my mother 'sure"),
        ("'my moth<tab>' is", "'my mother' is"),
        ("it's my moth<tab>'ll", "it's my mother'll"),
        ("**impor<tab>** x", "**important** x"),
        ("_very impor<tab>_", "_very important_"),
        ("`very impor<tab>`", "`very important`"),
        ("* *a* impor<tab>*b", "* *a* important *b"),
        ("on mond<tab>", "on Monday "),
        ("on mond<tab><ctrl+z>", "on mond"),
        ("on monday so i 12", "on monday so i 12"),
        ("I do not recie<tab>", "I do not receive "),
    ],
)
async def test_by_default(keys, text):
    async with editing() as user:
        await user.send(keys)
        assert user.text == text


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("so i am. it is! i'm<enter>ok", "So I am. It is! I'm\nOk"),
        ("e<backspace>bay", "ebay"),
        ("the i/o", "The i/o"),
        ("call <escape>555 123 4567", "Call 555 123 4567"),
        ("thank you very <tab>.<backspace>com", "Thank you very much.com"),
        ("so i <backspace>is", "So i is"),
        ("so i <backspace><backspace>", "So i"),
        ("see a.txt, i.e. this, etc. and", "See a.txt, i.e. this, etc. and"),
        ('he said: "no', 'He said: "No'),
        ("thank you very <tab>,so", "Thank you very much, so"),
        ("thank you very <tab>. so", "Thank you very much. So"),
        ("thank you very <tab>?!<enter>", "Thank you very much?!\n"),
        ('"thank you very <tab>."x', '"Thank you very much." X'),
        ("at <escape>10:30 or $25 or 05", "At 10:30 or $25 or 05"),
        ("at 2<backspace>3", "At 23"),
    ],
)
async def test_with_fewest_keys(keys, text):
    Settings.store(fewest_keys=True)
    async with editing() as user:
        await user.send(keys)
        assert user.text == text


@pytest.mark.parametrize(
    ("fewest_keys", "keys"), [(False, "<alt+3>"), (False, "<alt+down><alt+down><tab>"), (True, "3")]
)
async def test_any_candidate_is_shown_at_the_cursor_and_taken_without_a_function_key(
    fewest_keys, keys
):
    Settings.store(fewest_keys=fewest_keys, panel=False)
    async with editing(size=(80, 24)) as user:
        await user.send("We wal")
        listed = offered(user)
        assert re.findall(r"wal\w+", user.rows(user.screen.editor)[1])[:3] == listed[:3]
        await user.send(keys)
        assert user.text == f"We {listed[2]} "


async def test_the_screen_shows_what_tab_will_leave():
    async with editing() as user:
        for keys, shown in ("on mond", "on Monday"), ("<ctrl+a>to recie", "to recie → receive"):
            await user.send(keys)
            assert user.rows(user.screen.editor)[0].startswith(shown)
        await user.send("<ctrl+a>We wal<alt+down>")
        assert user.rows(user.screen.editor)[0] == f"We {offered(user)[1]}"


async def test_on_a_blank_line_the_first_candidate_has_a_key_and_a_click_takes_one():
    async with editing() as user:
        first = offered(user)[0]
        assert f"Alt+1 {first}" in user.rows(user.screen.editor)[1]
        await user.send("<alt+1>")
        second = offered(user)[1]
        column = user.rows(user.screen.editor)[1].index(f"Alt+2 {second}")
        await user.pilot.click("#editor", offset=(column + 3, 2))
        assert user.text == f"{first} {second} "


@pytest.mark.parametrize("fewest_keys", [False, True])
def test_a_ghost_that_was_typed_past_gives_way_only_with_fewest_keys(fewest_keys):
    Settings.store(fewest_keys=fewest_keys)
    with headless() as session:
        session.paste("We need to purc")
        assert session.offer.chosen.word == "purchase"
        session.type("h")
        assert (session.offer.chosen.word == "purchase") != fewest_keys
        assert "purchase" in words(session.offer.slots)


async def test_the_space_can_be_turned_off():
    Settings.store(auto_space=False)
    async with editing() as user:
        await user.send("my moth<tab>s")
        assert user.text == "my mothers"


@pytest.mark.parametrize(
    "text", ["pens, paper, etc. ", "that is, i.e. ", "at 5 p.m. ", "see e.g. "]
)
def test_an_abbreviation_ends_no_sentence_and_spells_nothing_out(open_predictor, text):
    found = set(words(open_predictor().suggest(text))) - {"I", "I'm", "a"}
    assert found and all(word.islower() and len(word) > 1 for word in found)


def test_a_sentence_may_still_begin_with_one_letter(open_predictor):
    assert "I" in words(open_predictor().suggest("That was fun. "))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("It is nesesa", "necessary"),
        ("my fone", "phone"),
        ("Im", "I'm"),
        ("the nolege", "knowledge"),
        ("a kwesh", "question"),
        ("in hte", "the"),
        ("very umport", "important"),
        ("the overnm", "government"),
    ],
)
def test_corrections_go_by_sound_and_need_no_right_initial(open_predictor, text, word):
    assert word in words(open_predictor().suggest(text, 2))


def test_a_phrase_from_five_lines(tmp_path, open_predictor):
    predictor = open_predictor(train_on(tmp_path / "m.db", "subject to credit approval\n" * 5))
    assert predictor.phrase(predictor.suggest("sub")[0], "sub").word == "subject to credit approval"


def test_a_signature_from_two_mails_is_quick():
    signature = "Kind regards,\nJoanna Whitcombe"
    learn_whole(
        {
            name: [body, *signature.split("\n")]
            for name, body in (("a", "Is it free?"), ("b", "It came."))
        }
    )
    Settings.store(fewest_keys=True)
    with headless() as session:
        session.paste(lead := "Thank you for the seeds.\n\n")
        assert Typist(session, f"{lead}{signature}\n").run() - 1 <= 10 < unaided(signature)


async def test_keys_can_be_rebound_and_the_footer_and_help_follow(home):
    keys = {
        "save": "Ctrl+W",
        "accept": "; ctrl+space",
        "left": "ctrl+b",
        "nothing": "x",
        "quit": "hyperspace",
        "undo": "y",
    }
    (home / "settings.json").write_text(json.dumps({"keys": keys}))
    async with editing("a.txt") as user:
        await user.send("very mu;x<ctrl+b>y<ctrl+s>")
        assert not Path("a.txt").exists()
        await user.send("<ctrl+w>")
        assert Path("a.txt").read_text() == "very much yx"
        assert all(part in user.picture() for part in ("^W save", "; accept", "^Q quit"))
        await user.send("<f1>")
        assert re.search(r";, Ctrl\+Space +Take the marked", user.picture())


def test_a_wrong_binding_is_named(home, caplog):
    (home / "settings.json").write_text(
        '{"keys": {"nothing": "x", "quit": "hyperspace", "save": 3}}'
    )
    with headless() as session:
        assert session.keymap.keys("quit") == ["ctrl+q"]
    assert ["nothing" in caplog.text, "hyperspace" in caplog.text] == [True, True]


@pytest.mark.parametrize(
    ("name", "keys", "text"),
    [
        ("a.md", "- a<enter>b<enter><enter>c", "- a\n- b\nc"),
        ("a.md", "  9. a<enter>b", "  9. a\n  10. b"),
        ("a.md", "* [x] impor<tab><enter>", "* [x] important\n* [ ] "),
        ("a.md", "* * *<enter>", "* * *\n"),
        ("a.txt", "- a<enter>b", "- a\nb"),
    ],
)
async def test_enter_continues_a_markdown_list(name, keys, text):
    async with editing(name) as user:
        await user.send(keys)
        assert user.text == text


@pytest.mark.parametrize(
    ("name", "text", "line", "position"),
    [
        ("COMMIT_EDITMSG", "\n# Please\ndiff", None, (0, 0)),
        ("neomutt-box-1000-1", "To: a\nSubject: b\n\n\n> quoted", None, (3, 0)),
        ("mutt-box-1000-1", "On Monday you wrote:\n> quoted", None, (0, 0)),
        ("a.txt", "one\ntwo", None, (1, 3)),
        ("a.txt", "one\ntwo\nthree", 2, (1, 0)),
        ("a.txt", "one\ntwo", 99, (1, 0)),
    ],
)
def test_where_the_cursor_starts(name, text, line, position):
    assert first_position(name, text.split("\n"), line) == position


async def test_prompts_list_recent_files_and_what_is_there(tmp_path):
    Path("far").mkdir()
    for name in ("far/old.txt", "apple.txt", "apricot.txt"):
        Path(name).write_text(name)
    train_on(tmp_path / "m.db", "some text")
    with headless("far/old.txt"):
        pass
    async with editing() as user:
        await user.send("<ctrl+o>")
        assert all(part in user.picture() for part in ("far/old.txt  recent", "apple.txt", "far/"))
        await user.send("<down><enter>")
        assert user.text == "far/old.txt"
        await user.send("<ctrl+o>apr<tab><enter>")
        assert user.text == "apricot.txt"
        await user.type("<f6>", "f", "<enter>")
        assert ("m.db" in user.picture(), "apple.txt" in user.picture()) == (True, False)


async def test_a_list_is_not_continued_in_code():
    async with editing("a.md") as user:
        await user.send("```<enter>- a<enter>```<enter>- b<enter>")
        assert user.text == "```\n- a\n```\n- b\n- "


@pytest.mark.parametrize(("letter", "capital"), [("i", "İ"), ("ı", "I")])
def test_backspace_gives_back_the_letter_that_was_typed(tmp_path, letter, capital):
    Settings.store(fewest_keys=True)
    with headless(
        model=train_on(tmp_path / "m.db", "bir iki", language="tr", plain=True)
    ) as session:
        session.type(letter)
        assert session.buffer.lines == [capital]
        session.delete((0, 0), (0, 1), "delete_left")
        assert session.buffer.lines == [letter]
