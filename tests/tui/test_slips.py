"""What a slip costs, and what the screen says of it."""

import re

import pytest

from ngram_tui.notices import tell
from ngram_tui.storage.files.settings import Settings
from tests.driver import editing, until
from tests.helpers import words


@pytest.mark.parametrize("typed", ["we need to purch", "thank you very <tab>"])
@pytest.mark.parametrize("keys", ["3<delete>", "<tab><delete>", "<tab><backspace>"])
async def test_one_press_takes_back_a_word_with_its_candidates(typed, keys):
    Settings.store(fewest_keys=True)
    async with editing() as user:
        await user.send(typed)
        before = user.text, user.offer
        await user.send(keys)
        assert (user.text, user.offer) == before
        await user.send(",")
        assert user.text.rstrip() == f"{before[0].rstrip()},"


@pytest.mark.parametrize(
    ("fewest_keys", "keys", "text"),
    [
        (True, "an mp3<backspace>", "An mp3"),
        (True, "thank you very <tab><escape><backspace>o", "Thank you very mucho"),
        (False, "my moth<tab><backspace>s", "my mothers"),
    ],
)
async def test_digits_and_plain_deleting_are_still_there(fewest_keys, keys, text):
    Settings.store(fewest_keys=fewest_keys)
    async with editing() as user:
        await user.send(keys)
        assert user.text == text


async def test_keys_saved_are_the_characters_less_every_press():
    keys = "Thamk<backspace><backspace>nk you very <tab>for the inform<tab><ctrl+z><tab>"
    async with editing() as user:
        await user.send(keys)
        saved = len(user.text) - len(re.sub("<.*?>", "-", keys))
        assert saved > 0 and f" {saved} keys saved" in user.picture()
        await user.paste("A paste saves nothing.")
        assert f" {saved} keys saved" in user.picture()


async def test_each_label_in_the_strip_is_the_key_to_press():
    async with editing() as user:
        await user.send("We can ")
        strip = " ".join(user.rows(user.screen.editor)[1:3]).split()
        for key, word in zip(strip[::2], strip[1::2], strict=True):
            await user.send(f"<{key.lower()}>")
            assert user.text == f"We can {word} "
            await user.send("<ctrl+z>")
        assert len(strip) == 10


async def test_a_message_covers_nothing():
    async with editing(size=(80, 24), toasts=True) as user:
        await user.send("Thank you very mu")
        before = set(user.picture().splitlines())
        tell("A long message. " * 8)
        await until(lambda: "A long message." in user.picture())
        await user.pilot.pause()
        assert before <= set(user.picture().splitlines())


@pytest.mark.parametrize("fewest_keys", [False, True])
@pytest.mark.parametrize(
    ("text", "keys", "changed"),
    [
        ("I will recieve the parcel", "jjj<tab>", "I will receive the parcel"),
        ("Thank you for the letter today", "jjpar", "Thank you for the parcel today"),
        ("It is a big, red box", "jjjold<space>", "It is a old, red box"),
        ("One two\nthree", "jj<enter>", "One two\nthree"),
    ],
)
async def test_an_earlier_word_is_replaced_and_the_cursor_returns(fewest_keys, text, keys, changed):
    Settings.store(fewest_keys=fewest_keys)
    async with editing() as user:
        await user.paste(text)
        await user.send(f"<escape><escape>{keys}".replace("<space>", " "))
        if keys == "jjpar":
            await user.send("ce")
            await user.send(str(words(user.offer.slots).index("parcel") + 1))
        await user.send("!")
        assert user.text == f"{changed}!"


async def test_two_words_back_takes_five_presses_and_the_last_space_still_moves():
    Settings.store(fewest_keys=True)
    async with editing(size=(80, 24)) as user:
        await user.send("thank you vety <tab>")
        last = user.text.split()[-1]
        await user.send("<escape><escape>jj")
        assert "Space returns" in user.picture()
        await user.send(f"{words(user.offer.slots).index('very') + 1}.")
        assert user.text == f"Thank you very {last}. "


@pytest.mark.parametrize("keys", ["<tab><delete>", "2<backspace>", "<tab><delete>3<delete>"])
@pytest.mark.parametrize("typed", ["", "par"])
async def test_a_changed_earlier_word_is_taken_back_and_the_way_back_is_kept(typed, keys):
    Settings.store(fewest_keys=True)
    async with editing(size=(80, 24)) as user:
        await user.paste("Thanks for the letter today, my dear")
        await user.send("<left>" * 9 + "<escape><escape>jj")
        assert "Esc j types j" in user.picture()
        await user.send(typed)
        before = user.text, words(user.offer.slots)
        await user.send(keys)
        assert (user.text, words(user.offer.slots)) == before
        await user.send(" !")
        assert user.text == f"Thanks for the {typed or 'letter'} today!, my dear"


async def test_a_reading_is_taken_back_and_offered_again():
    Settings.store(fewest_keys=True)
    async with editing() as user:
        await user.paste("I will recieve the parcel")
        await user.send("<escape><escape>d")
        await until(lambda: user.offer.is_proofread)
        await user.pilot.pause()
        await user.send("<tab>")
        assert user.text == "I will receive the parcel"
        await user.send("<delete>")
        await until(lambda: user.offer.is_proofread)
        await user.send(" !")
        assert user.text == "I will recieve the parcel!"


async def test_moving_away_gives_up_the_way_back():
    async with editing() as user:
        await user.send("one two three<escape><escape>jj<left> ")
        assert user.text == "one  two three"


async def test_a_message_shows_once_under_a_dialog_and_covers_none_of_it():
    async with editing(size=(80, 24), toasts=True) as user:
        tell("An early message. " * 6)
        await until(lambda: "An early message." in user.picture())
        await user.screen.run_command("words")
        tell("A late message.")
        await until(lambda: "A late message." in user.picture())
        await user.pilot.pause()
        picture = user.picture()
        assert picture.count("early") == 6 and picture.index("╯") < picture.index("early")
        await user.send("<escape>")
        await until(lambda: "A late message." in user.picture() and "╯" not in user.picture())


async def test_the_menu_brings_back_the_offer_that_was_read_and_labels_it_with_digits():
    async with editing() as user:
        await user.send("We can <alt+down>")
        offer = user.offer
        await user.send("<escape><escape>")
        assert user.offer is offer and f" 3 {offer.slots[2].word} " in user.picture()
        assert "Alt+3" not in user.picture()
        await user.send("3")
        assert user.text == f"We can {offer.slots[2].word} " and "Alt+3" in user.picture()


@pytest.mark.parametrize(
    ("settings", "keys"),
    [
        ({}, "F7"),
        ({"keys": {"private": ""}}, "Ctrl+P and choose “Private mode on or off”"),
        ({"fewest_keys": True}, "Esc Esc p and choose “Private mode on or off”"),
        ({"fewest_keys": True, "keys": {"private": "insert"}}, "Insert"),
    ],
)
async def test_messages_name_the_keys_in_force(settings, keys):
    Settings.store(**settings)
    async with editing("a.txt") as user:
        await user.send("Hello<ctrl+s>")
        user.session.toggle_private()
        user.session.forget("hello")
        await user.pilot.pause()
        assert sum(notice.endswith(f"press {keys}.") for notice in user.notices) == 2
