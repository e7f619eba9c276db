"""Writing with one finger: the menu, clicks and bounced keys, through the real app."""

import re
from functools import partial
from pathlib import Path

import pytest
from textual import events

from benchmarks.typists import SAVE_AND_QUIT, SlippingTypist, Typist, unaided
from ngram_tui.editing.commands import BY_LETTER, COMMANDS
from ngram_tui.editing.menu import Menu
from ngram_tui.storage.files.settings import Settings
from tests.driver import editing, headless, until

MENU = "<escape><escape>"


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("one two three#w", "one two "),
        ("one two three#ww", "one "),
        ("one two three#wsix", "one two six"),
        ("one two three#w<escape>was", "one two was"),
        ("one two three#w#u", "one two three"),
        ("one two three#uu#r", "one two "),
        ("one two three#bb<escape>x", "one xtwo three"),
        ("one two three#bbn<space>x", "one twox three"),
        ("One. Two here. Three#ex", "One. Two here. "),
        ("One. Two here. Three#eex#v#v", "One. Two here. ThreeTwo here. Three"),
        ("One. Two here. Three.#bbbbec<end>#v", "One. Two here. Three.Two here."),
        ("one two#zb<left>x", "one"),
        ("very mu#t", "very much "),
        ("very mu#1", "very much "),
        ("very mu#<tab>", "very much "),
        ("one#<escape>s", "ones"),
        ("one two#ς", "one "),
        ("why#gq#g<enter>", "why?"),
        ("one<escape>s<escape>s", "oness"),
        ("hel<escape><tab>", "hel\t"),
        ("one two<escape><alt+w>", "one "),
    ],
)
async def test_letters(keys, text):
    async with editing() as user:
        await user.send(keys.replace("#", MENU))
        assert user.text == text


@pytest.mark.parametrize("presses", [2, 3])
@pytest.mark.parametrize(
    "state", ["<f1>", "<ctrl+f>", "<ctrl+p>", "<f12>", "<alt+w><enter>", "<f9>", "<escape>" * 2]
)
async def test_it_opens_from_any_state_even_if_that_is_closed_first(state, presses):
    async with editing("a.txt") as user:
        await user.type("one", state, "<escape>" * presses + "s")
        assert Path("a.txt").read_text() == "one"


def test_a_slow_pair_opens_it_and_a_slow_third_press_closes_it():
    with headless() as session:
        menu, states = Menu(session), []
        for time in 0, 30, 60:
            menu.take("escape", None, time)
            states.append(menu.is_open)
        assert states == [False, True, False]


def test_no_letter_has_two_commands_and_every_label_fits():
    lettered = [each for each in COMMANDS if each.menu]
    assert list(BY_LETTER.values()) == lettered
    assert all(re.fullmatch(r"[a-z] .{1,12}", each.menu) for each in lettered)


async def test_every_command_is_reached_by_plain_keys():
    async with editing() as user:
        ran, keymap = [], user.session.keymap
        for name in user.screen.actions.keys() - {"palette", "hide"}:
            user.screen.actions[name] = lambda name=name: ran.append(name)
        await user.send("very mu<escape>")
        assert not user.offer.slots
        await user.send("c")
        for command in COMMANDS:
            if command.name in ("palette", "hide"):  # the other routes go through these two
                continue
            plain = [key for key in keymap.keys(command.name) if re.fullmatch("[a-z]+", key)]
            user.screen.menu.close()
            ran.clear()
            if command.name == "indent":
                await user.send("<escape><tab>")
                user.session.show_suggestions()
            elif plain or command.letter:
                await user.send(f"<{plain[0]}>" if plain else MENU + command.letter)
            else:
                await user.send(f"{MENU}p")
                user.app.screen.query_one("CommandInput").value = command.title
                listed = user.app.screen.query_one("CommandList")
                await until(
                    lambda listed=listed, title=command.title: (
                        listed.option_count
                        and getattr(listed.options[0], "hit", None)
                        and listed.options[0].hit.text == title
                    )
                )
                await user.send("<enter>")
                await until(lambda: ran)
            assert ran == [command.name]


async def test_replacing_all_needs_no_chord():
    async with editing() as user:
        await user.type(f"a cat, a cat{MENU}f", "cat<tab>dog<tab><enter>")
        assert user.text == "a dog, a dog"


async def test_the_footer_the_menu_and_the_help_can_be_clicked():
    async with editing("a.txt", size=(80, 24)) as user:
        await user.send("one two")
        await user.click_on("save")
        assert Path("a.txt").read_text() == "one two"
        await user.click_on("menu")
        await user.click_on("delete word")
        await user.click_on("delete word again")
        assert user.text == ""
        await user.send("very mu<f1>")
        await user.click_on("Take the marked candidate")
        await until(lambda: user.text == "very much ")


async def test_a_bounced_key_counts_once_and_a_paste_is_untouched():
    Settings.store(bounce=200)
    async with editing() as user:
        await user.send("veery mu<tab><tab>")
        await user.paste("good")
        await user.paste("good")
        for time in 10, 10.15, 10.3, 10.6:
            key = events.Key("l", "l")
            key.time = time
            user.app.post_message(key)
        await user.pilot.pause()
        assert user.text == "very much goodgoodll"


def test_the_slipping_typist_pays_for_its_slips_and_ends_on_the_exact_text():
    text, counts = "Thank you for your email on Tuesday. Could we meet at 10:30?", []
    Settings.store(fewest_keys=True, typing="tremor")
    for make in Typist, *(partial(SlippingTypist, seed=seed, patience=2) for seed in range(3)):
        with headless(private=True) as session:
            counts.append(make(session, text).run())
            assert session.buffer.raw == text
    assert counts[0] + len(SAVE_AND_QUIT) < max(counts[1:]) < unaided(text)


async def test_the_typist_saves_and_quits_with_the_keys_that_it_pays_for():
    async with editing("a.txt") as user:
        await user.send("one" + "".join(f"<{key}>" if key[1:] else key for key in SAVE_AND_QUIT))
    assert (Path("a.txt").read_text(), user.app.return_code) == ("one", 0)


async def test_the_text_that_the_menu_pushed_up_comes_back():
    async with editing(size=(80, 24)) as user:
        await user.paste("\n".join(f"Line {number}." for number in range(13)))
        await user.send(MENU)
        await until(lambda: "Line 0." not in user.picture())
        await user.send("<enter>")
        await until(lambda: "Line 0." in user.picture())


async def test_a_doubtful_word_is_reached_and_replaced_from_the_menu():
    async with editing() as user:
        await user.paste("I will recieve the parcel today")
        await user.send(f"{MENU}d")
        await until(lambda: user.offer.is_proofread)
        await user.pilot.pause()
        await user.send("1")
        assert user.text == "I will receive the parcel today"


@pytest.mark.parametrize(
    ("times", "is_open"),
    [
        ([0, 0.1], True),  # a quick pair
        ([0, 0.05, 0.1, 0.15], True),  # a run of bounces
        ([0, 0.05, 0.5, 0.55], True),  # a slow pair, each press of which bounces
        ([0, 0.5, 0.55], True),
        ([0, 0.1, 2, 2.05], False),  # the Esc that closes the menu bounces
    ],
)
async def test_the_bounce_time_never_keeps_the_writer_from_the_menu(times, is_open):
    Settings.store(bounce=150)
    async with editing() as user:
        for time in times:
            key = events.Key("escape", None)
            key.time = 10 + time
            user.app.post_message(key)
        await user.pilot.pause()
        assert user.screen.menu.is_open == is_open
