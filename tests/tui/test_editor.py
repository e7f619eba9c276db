"""Ghost text and editing, through key presses."""

import random
from pathlib import Path

import pytest
from rich.cells import cell_len

from ngram_tui.storage.files.settings import Settings
from tests.driver import editing, until
from tests.helpers import random_text, train_on


@pytest.fixture
def model(tmp_path):
    text = "hello world\nwe go down there\nextraordinary things\nThank you so I haven't\ngood day\n"
    return train_on(tmp_path / "m.db", text * 3 + "我们喜欢中文", plain=True)


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("hel<tab>world", "hello world"),
        ("hel<left><left><right>", "hel"),
        ("hello<left><left><tab>", "hello"),
        ("hel<shift+left><tab>", "hel"),
        ("hel<enter>", "hel\n"),
        ("hel ", "hel "),
        ("hel<right>", "hel"),
        ("<tab>a<enter><tab>", "\ta\n\t"),
        ("hel<escape><tab>", "hel\t"),
        ("hel<escape>l<tab>", "hello "),
        ("zzz<tab>", "zzz"),
        ("Tha<tab>THA<tab>", "Thank THANK "),
        ("you so <tab>", "you so I "),
        ("dow<tab>,", "down,"),
        ("dow<tab> x", "down x"),
        ("dow<tab><enter>", "down\n"),
        ('"dow<tab>" "', '"down" "'),
        ("100,000 a.txt Mr. Smith http://a.b/c?d", "100,000 a.txt Mr. Smith http://a.b/c?d"),
        ("say hell<tab><ctrl+z>", "say hell"),
        ("say hell<tab>x<ctrl+z><ctrl+z><ctrl+y>", "say hello "),
        ("haven’<tab>", "haven’t "),
        ("abx<backspace>cd ef<left>g", "abcd egf"),
        ("go there<ctrl+left><left> do<tab>", "go down there"),
        ("hel<enter>next<up><tab>", "hello \nnext"),
        ("我们喜<tab>", "我们喜欢"),
        ("e\u0301🙂<backspace><backspace>x", "x"),
        ("one two<ctrl+shift+left><ctrl+x><home><ctrl+v>", "twoone "),
        ("one two<home><ctrl+right><ctrl+k>", "one"),
        ("gone<ctrl+a>x", "x"),
    ],
)
async def test_keys(model, keys, text):
    async with editing(model=model) as user:
        await user.send(keys)
        assert user.text == text
        assert user.app.focused is user.screen.editor


async def test_the_ghost_stays_while_it_is_typed_and_returns_after_deleting():
    async with editing() as user:
        await user.send("Thank you very ")
        for typed, letter in enumerate("muc"):
            assert user.offer.ghost == "much"[typed:]
            await user.send(letter)
        await user.send("<ctrl+a>good ")
        expected = user.offer.slots
        await user.send("bad<ctrl+w>")
        assert user.offer.slots == expected


async def test_other_candidates_by_key_and_by_mouse():
    async with editing() as user:
        await user.send("I want to ")
        third = user.offer.slots[2].word
        await user.send("<alt+down><alt+down>")
        assert f"path to “{third}”" in user.picture()
        await user.send("<f3>")
        second = user.offer.slots[1].word
        await user.click_on("Alt+2")
        assert user.text == f"I want to {third} {second} "


async def test_tab_takes_a_word_and_shift_tab_the_phrase():
    Path("a.txt").write_text("With kind regards from all of us.\n" * 12 + "With kind reg")
    async with editing("a.txt") as user:
        phrase = user.offer.after_ghost
        assert phrase.startswith(" from all")
        await user.send("<tab>")
        assert user.text.endswith("With kind regards ")
        await user.send("<ctrl+z><shift+tab>")
        assert user.text.endswith(f"regards{phrase} ")
        assert user.session.buffer.keys_saved == len(f"ards{phrase} ") - 3  # for three presses


@pytest.mark.parametrize(
    "lead", ["it is all so very ", "中文中文中文中文中 ", "e\u0301" * 18 + " "]
)
async def test_the_ghost_wraps_and_hides_nothing(model, lead):
    Settings.store(strip=False)
    async with editing(model=model, size=(24, 10)) as user:
        await user.send(f"{lead}ex<enter>below<up><end>")
        rows = user.rows(user.screen.editor)
        assert rows[:3] == [lead.rstrip(), "extraordinary", "below"]
        assert max(map(cell_len, rows)) <= 23


async def test_a_paste_is_one_step_and_accepts_nothing(model):
    async with editing(model=model) as user:
        await user.send("a ")
        await user.paste("hel\tworld\r" * 1000)
        assert user.text == "a " + "hel\tworld\n" * 1000
        assert user.session.buffer.words == 2001
        await user.send("<ctrl+z>")
        assert (user.text, user.rows(user.screen.editor)[0][:2]) == ("a ", "a ")


async def test_the_cursor_stays_in_view_and_the_mouse_moves_it(model):
    async with editing(model=model, size=(80, 12)) as user:
        await user.send("x<enter>" * 30 + "last one")
        rows = [row.rstrip("▐ ") for row in user.rows(user.screen.editor)]
        await user.pilot.click("#editor", offset=(5, rows.index("last one")))
        await user.send("ly")
        assert user.text.endswith("lastly one")


async def test_text_is_neither_markup_nor_escape_codes():
    Path("[b]a.txt").write_text("\x1b[2J [/x] \x9b ")
    async with editing("[b]a.txt") as user:
        assert "␛[2J [/x] �" in user.picture()
        assert "[b]a.txt" in user.picture()
        await user.type("<ctrl+o>", "[/x]/\\<enter>", "x<ctrl+q>")
        assert "unsaved changes" in user.picture()


async def test_a_burst_keeps_its_order_through_the_find_bar():
    async with editing() as user:
        await user.send("a radio!<ctrl+r>radix<backspace>o<tab>set<enter><escape> on")
        assert user.text == "a set on!"


async def test_find_and_replace():
    Path("a.txt").write_text("cat one\nCat two\ncat three")
    async with editing("a.txt") as user:
        await user.type("<ctrl+f>", "cat", "<enter>")
        assert user.session.buffer.selection == ((1, 0), (1, 3))
        await user.type("<tab>", "\\1", "<enter>")
        assert user.text == "cat one\n\\1 two\ncat three"
        await user.type("<ctrl+l>", "<escape>")
        assert user.text == "\\1 one\n\\1 two\n\\1 three"
        await user.send("<ctrl+z>")
        assert user.text == "cat one\n\\1 two\ncat three"


@pytest.mark.parametrize("fault", ["raises", "cut in half"])
async def test_typing_and_saving_outlive_the_predictor(tmp_path, fault):
    model = train_on(tmp_path / "m.db", random_text(0, lines=3000), plain=True)
    async with editing("a.txt", model) as user:
        if fault == "raises":
            user.session.predictor.suggest_for = lambda *_, **__: 1 / 0
        else:
            with model.open("rb+") as file:
                file.truncate(model.stat().st_size // 8)
        await user.send(random_text(0, 3).replace("\n", " "))
        assert len(user.notices) == 1
        await user.send("<ctrl+s>")
        assert Path("a.txt").read_text() == random_text(0, 3).replace("\n", " ")


async def test_settings_last(model):
    async with editing(model=model) as user:
        user.screen.actions["accept_key"]()
        await user.pilot.pause()
        await user.type("r", "<enter>", "<ctrl+l><ctrl+p>", "dark light")
        await until(lambda: "Theme: dark" in user.picture() and "Undo" not in user.picture())
        await user.send("<enter>")
        await until(lambda: "Which theme?" in user.picture())
        await user.send("<enter>")
        await until(lambda: not user.app.current_theme.dark)
    async with editing(model=model) as user:
        await user.send("hel<right>hel<ctrl+t><right>")
        assert (user.text, user.screen.panel.display) == ("hello hel", False)
        assert not user.app.current_theme.dark
    assert not Settings.load().suggestions


@pytest.mark.parametrize("look", ["ngram-dark", "ngram-light", "ngram-contrast", "NO_COLOR"])
async def test_the_ghost_looks_different_from_text(model, monkeypatch, look):
    if look == "NO_COLOR":
        monkeypatch.setenv(look, "1")
    Settings.store(theme=look)
    async with editing(model=model) as user:
        await user.send("ext")
        typed, _, ghost, *_ = user.screen.editor.render_line(0)
        assert (typed.text, ghost.text) == ("ext", "aordinary")
        assert ghost.style.italic and not typed.style.italic
        assert (
            ghost.style.underline if look == "NO_COLOR" else ghost.style.color != typed.style.color
        )


async def test_the_method_key_offers_the_demo_and_the_panel_explains_each_method():
    async with editing() as user:
        await user.type("the value of the <f8>", "k", "<enter>")
        await user.app.workers.wait_for_complete()
        seen = set()
        for _ in range(8):
            await user.type("<f8>", "<down>", "<enter>", "<enter>")
            seen.add(user.session.predictor.method.name)
            assert f"“{user.offer.chosen.word}”" in user.picture()
        assert len(seen) == 8


async def test_switching_model(model):
    async with editing() as user:
        await user.type("<f6>", "f", "<enter>", "nowhere.db<enter>")
        await user.app.workers.wait_for_complete()
        await user.type("<f6>", "f", "<enter>", f"{model}<enter>")
        await user.app.workers.wait_for_complete()
        await user.send("extra<tab>")
        assert (user.text, Settings.load().model) == ("extraordinary ", str(model))
        assert "nowhere.db" in user.notices[0]


KEYS = "tab tab enter backspace delete left right up down home end pageup pagedown shift+left shift+up ctrl+z ctrl+z ctrl+y ctrl+w ctrl+k ctrl+u ctrl+x ctrl+v f2 shift+tab escape alt+down ctrl+l ctrl+home"  # noqa: E501


@pytest.mark.parametrize("seed", range(3))
async def test_a_random_walk(seed):
    chooser, original = random.Random(seed), "First line.\r\nSecond 中文 line\n"
    Path("a.txt").write_bytes(original.encode())
    async with editing("a.txt", size=(70, 14)) as user:
        buffer = user.session.buffer
        for _ in range(120):
            roll = chooser.random()
            if roll < 0.03:
                await user.pilot.resize_terminal(chooser.randint(8, 130), chooser.randint(3, 40))
            elif roll < 0.08:
                await user.paste(chooser.choice(["a\tb\r\n" * 30, "long " * 200, "🙂e\u0301\x1b"]))
            elif roll < 0.4:
                await user.send(chooser.choice(["th", " ", "wh", " I ", ", ", "é", ". "]))
            elif roll < 0.6 and user.offer.ghost and not user.offer.chosen.replaces:
                (before, after), ghost = buffer.around_cursor, user.offer.ghost
                drawn = [
                    text
                    for line in user.screen.editor.lines
                    for text, look in line
                    if "ghost" in look
                ]
                assert ghost.startswith("".join(drawn))
                assert "".join(drawn) == ghost or user.screen.editor.size.height < 5
                await user.send("<tab>")
                assert (
                    buffer.lines[buffer.cursor[0]].split()
                    == (before + ghost + " " * (not after or after[0].isalnum()) + after).split()
                )
            else:
                await user.send("".join(f"<{key}>" for key in chooser.choices(KEYS.split(), k=3)))
            assert buffer.words == len(user.text.split())
        await user.send("<ctrl+z>" * 400)
        assert (user.text, user.notices) == (original, [])
