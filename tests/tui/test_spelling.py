"""Underlines, mends and the commands for doubtful words, through the real app."""

import threading
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import pytest
from textual.events import Key

from ngram_tui.editing.proofreading.excerpt import Excerpt
from ngram_tui.predictor import Kind
from ngram_tui.storage.files.settings import Settings
from tests.driver import editing, until

ROUGH, MENDED = "cn yu plese opn the windw?", "Can you please open the window?"
RIGHT = "We walked to the old house and back again.\n"


@asynccontextmanager
async def writing(text="", name="note.txt", private=False, **settings):
    Path(name).write_bytes(text.encode())
    Settings.store(**settings)
    async with editing(name, size=(80, 24), private=private) as user:
        await until(lambda: user.session.offers.is_proofreading)
        await read(user)
        yield user


async def read(user):
    """Wait until proofreading has nothing left to do, and the screen shows what it found."""
    while user.session.offers.spelling.reader.is_busy or not await idle(user):
        await until(lambda: not user.session.offers.spelling.reader.is_busy)
    user.picture()


async def idle(user):
    await user.pilot.pause()
    return not user.session.offers.spelling.reader.is_busy


async def write(user, *bursts):
    for keys in bursts:
        await user.type(keys)
        await read(user)


@contextmanager
def held_up(user):
    """Keep the background thread busy, as a slow machine would."""
    release = threading.Event()
    user.session.predictor.resources.in_background(release.wait)
    try:
        yield
    finally:
        release.set()


def drawn_as(user, look):
    pieces = (piece for line in user.screen.editor.lines for piece in [*line, (" ", look)])
    return "".join(text if look in looks.split() else " " for text, looks in pieces).split()


@pytest.mark.parametrize("space", ["", " "])
async def test_tab_takes_the_mend_that_is_shown_and_one_undo_takes_it_back(space):
    async with writing() as user:
        await write(user, ROUGH, space)
        assert f"Tab  {MENDED}" in user.picture() and user.text == ROUGH + space
        assert drawn_as(user, "changed") == ["Can", "you", "please", "open", "window"]
        await write(user, "<tab>")
        assert user.text == MENDED + space and not drawn_as(user, "doubt")
        assert user.session.predictor.query(user.session.buffer.document, (0, 0)).style != "careful"
        await write(user, "<ctrl+z>")
        assert user.text == ROUGH + space


async def test_a_word_is_underlined_once_it_is_finished_and_follows_its_text():
    async with writing() as user:
        await write(user, "I think it is nessesary")
        assert drawn_as(user, "doubt") == []
        await write(user, " ")
        assert drawn_as(user, "doubt") == ["nessesary"]
        with held_up(user):
            await user.type("<home>Well, y")  # its ghost moves the word along too
            assert drawn_as(user, "doubt") == ["nessesary"]


async def test_a_sentence_is_read_after_each_word_and_not_after_each_letter(monkeypatch):
    read_texts, proofread = [], Excerpt.proofread
    monkeypatch.setattr(
        Excerpt,
        "proofread",
        lambda own, *rest: read_texts.append(own.text) or proofread(own, *rest),
    )
    async with writing() as user:
        await write(user, *"We are here.")
        assert read_texts == ["We ", "We are ", "We are here."]


async def test_names_numbers_code_addresses_and_quotations_are_left_alone():
    text = (
        "> teh qoted lne.\n\nAsk Okonkwo for `fooo barr` at 10th, or bob@exmple.org.\n\n```\n"
        + "prnt the valeu\n" * 200
        + "```\nIt is nessesary.\n"
    )
    async with writing(text, "note.md") as user:
        assert drawn_as(user, "doubt") == ["nessesary"]
        await write(user, "<ctrl+home>")
        assert drawn_as(user, "doubt") == []


async def test_whatever_comes_into_sight_in_a_long_text_is_read_and_the_rest_is_not():
    async with writing("It is nessesary.\n" + RIGHT * 20_000) as user:
        assert not user.session.offers.spelling.reader.proofs.at(5)
        await write(user, "<ctrl+home>")
        assert drawn_as(user, "doubt") == ["nessesary"]


async def test_no_key_waits_and_a_late_result_leaves_changed_text_alone():
    async with writing(mend=True) as user:
        with held_up(user):
            await user.type(ROUGH)
            assert user.text == ROUGH and not user.offer.is_proofread
            await user.type("<ctrl+a>", "All is well, and we are at home")
        await read(user)
        assert user.text == "All is well, and we are at home" and not drawn_as(user, "doubt")


async def test_tab_does_not_take_a_mend_that_has_yet_to_be_painted():
    async with writing() as user:
        reader = user.session.offers.spelling.reader
        user.session.on_late_evidence = lambda: None
        await user.type(ROUGH)
        shown = user.offer.for_accept_key
        await until(lambda: reader._at_cursor.future.done())
        user.session.take_late_evidence()
        assert user.offer.for_accept_key.kind is Kind.MEND
        await user.screen.take(Key("tab", "\t"))
        assert user.text == f"{ROUGH} {shown.word} "


async def test_a_mend_keeps_line_ends_and_a_long_one_is_shown_whole():
    first, second = (
        "we went to the shop becuase we had no milk and no",
        "bread " + "and so on " * 25,
    )
    async with writing(f"{RIGHT * 30}\n{first}\r\n{second}at all.") as user:
        shown = " ".join(row[:40].strip() for row in user.rows(user.screen.editor))
        assert "Tab  We went" in shown and user.picture().count("all.") == 2
        await write(user, "<tab>")
        assert user.text.endswith(f"\nW{first[1:].replace('ua', 'au')}\r\n{second}at all.")


async def test_a_mend_can_be_asked_for_in_mid_sentence():
    async with writing() as user:
        await write(user, "cn yu plese opn the windw", "<left><left><left>", "<alt+m>")
        assert f"Tab  {MENDED[:-1]}" in user.picture()
        await write(user, "<tab>")
        assert user.text == MENDED[:-1]
        await write(user, "<alt+m>")
        assert user.notices == ["Nothing to mend here."]


async def test_the_mend_of_the_last_sentence_can_be_reached_from_the_next():
    async with writing() as user:
        await write(user, f"{ROUGH} It is", "<alt+m>", "<alt+m>", " hot")
        assert user.text == f"{MENDED} It is hot"


async def test_stepping_back_to_a_word_and_taking_a_reading_returns_the_cursor():
    async with writing() as user:
        await write(user, "It is nessesary to go on wensday and ", "<alt+p>")
        assert "Tab Wednesday" in user.picture()
        await write(user, "<alt+p><tab>", "then")
        assert user.text == "It is necessary to go on wensday and then"


async def test_stepping_goes_round_a_text_that_has_yet_to_be_read():
    async with writing(f"{RIGHT * 90}It is nessesary.\n{RIGHT * 90}") as user:
        await write(user, "<alt+n>")
        assert user.session.buffer.cursor == (90, 15)
        await write(user, "<tab>", "<alt+n>")
        assert "It is necessary.\n" in user.text and user.notices == ["No word is in doubt."]


async def test_the_cursor_inside_a_wrong_word_lists_words_that_fit_both_sides():
    async with writing("I would like a pece of cake.\nWe hope for pece and quiet.") as user:
        await write(user, "<ctrl+home>" + "<right>" * 17)
        assert user.offer.slots[0].word == "piece" and "a pece of" in user.picture()
        await write(user, "<tab>", "<ctrl+end>" + "<left>" * 11)
        assert user.offer.slots[0].word == "peace"
        second = user.offer.slots[1].word
        await write(user, "<alt+2>")
        assert user.text == f"I would like a piece of cake.\nWe hope for {second} and quiet."


@pytest.mark.parametrize("private", [False, True])
async def test_this_is_a_word_adds_it_unless_private(private):
    async with writing(private=private) as user:
        await write(user, "We need more wodgets ")
        assert drawn_as(user, "doubt") == ["wodgets"]
        await write(user, "<alt+k>")
        user.settle()
        await write(user, "<ctrl+a>", "Send us the wodgets.")
        assert not drawn_as(user, "doubt") and not user.offer.is_proofread
        added = user.session.predictor.resources.personal.file.added()
        assert added == ({} if private else {"wodgets": "wodgets"})


async def test_this_is_a_word_means_the_one_just_typed_even_before_it_is_underlined():
    async with writing(private=True) as user:
        await write(user, "It is nessesary to get ", "wodgets", "<alt+k>", " ")
        assert drawn_as(user, "doubt") == ["nessesary"]


async def test_in_talk_mode_only_the_line_being_typed_is_mended():
    async with writing(speech_command=["true"]) as user:
        await user.screen.run_command("talk")
        await user.type("")
        user.session = talk = user.app.screen.session
        await until(lambda: talk.offers.is_proofreading)
        await write(user, "it is nessesary.", "<enter>", "it is", "<alt+m>", "<alt+p>")
        assert talk.buffer.cursor == (1, 5) and not talk.offer.is_proofread
        await write(user, " imposible.", "<tab>")
        assert talk.buffer.lines == ["It is nessesary.", "It is impossible."]


async def test_a_real_word_is_kept_only_in_its_place():
    async with writing() as user:
        user.session.change_settings(typing="spelling")
        await write(user, "I would like a peace of cake ")
        assert drawn_as(user, "doubt") == ["peace"]
        await write(user, "<alt+k>", "<home>Now <end>", "and a peace of cake ")
        user.settle()
        assert drawn_as(user, "doubt") == ["peace"]
        assert user.session.offers.spelling.doubts(0, 99)[0].start > 30
        assert not user.session.predictor.resources.personal.file.added()


@pytest.mark.parametrize("bursts", [[ROUGH], [ROUGH, " "], [f"{ROUGH} "]])
async def test_under_mend_it_happens_by_itself_and_backspace_takes_it_back(bursts):
    async with writing(mend=True) as user:
        await write(user, *bursts)
        space = "".join(bursts)[len(ROUGH) :]
        assert user.text == MENDED + space
        await write(user, "<backspace>")
        assert user.text == ROUGH + space
        await write(user, " I")
        assert user.text == f"{ROUGH}{space} I"


async def test_under_mend_a_writer_who_has_gone_on_is_not_disturbed():
    async with writing("it is nessesary.\n", mend=True) as user:
        with held_up(user):
            await user.type(f"{ROUGH} It iss")
        await write(user, "", "<backspace>")
        assert user.text == f"it is nessesary.\n{MENDED} It is"


async def test_under_mend_a_full_stop_inside_a_name_changes_nothing():
    async with writing(mend=True) as user:
        await write(user, "It is in the file mesage.")
        assert user.text.endswith("message.")
        await write(user, "txt")
        assert user.text == "It is in the file mesage.txt"


async def test_under_fewest_keys_a_letter_brings_its_space_past_a_mend():
    async with writing(fewest_keys=True) as user:
        await write(user, "it is nessesary.")
        assert user.offer.is_proofread
        await write(user, "w")
        assert user.text == "It is nessesary. W"


async def test_each_sentence_is_judged_in_its_own_language():
    async with writing("Ich habe das nicht verstandn. I did not understnd that.") as user:
        user.session.use(user.session.predictor.with_options(language="en,de"))
        await read(user)
        doubts = user.session.offers.spelling.doubts(0, 99)
        assert [each.alternatives[0] for each in doubts] == ["verstanden", "understand"]


async def test_nothing_is_checked_while_suggestions_are_off():
    async with writing("It is nessesary.") as user:
        await write(user, "<ctrl+t>", "<alt+n>")
        assert not drawn_as(user, "doubt") and "not checked" in user.notices[-1]


async def test_the_transformer_rereads_the_sentence_at_the_cursor(installed):
    async with writing() as user:
        resources = user.session.predictor.resources
        await until(lambda: resources.transformer().pieces)
        await write(user, "It is nessesary.")
        assert drawn_as(user, "doubt") == ["nessesary"] and resources.token_tree()._parents


async def test_the_palette_sets_the_style_and_the_keyboard():
    async with writing() as user:
        await user.screen.run_command("typing")
        await user.type("", "<down><down><down><enter>", "")
        await user.screen.run_command("keyboard")
        await user.type("", "<down><down><enter>", "")
        options, stored = user.session.predictor.options, Settings.load()
        assert (options.typing, options.keyboard) == ("tremor", "qwertz")
        assert (stored.typing, stored.keyboard) == ("tremor", "qwertz")
