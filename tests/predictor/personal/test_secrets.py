"""What must never be stored, and words that must be gone."""

import json
import random
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ngram_tui.editing.learner import Learner
from ngram_tui.predictor.personal.earlier_writing import learn_sources
from ngram_tui.predictor.personal.learning import forget, learn_changes
from ngram_tui.storage.files.sensitive import holds_secrets
from ngram_tui.text.secrets import mask
from ngram_tui.text.sources.options import ReadOptions
from ngram_tui.trainer.pipeline.scanning import masked
from tests.driver import editing, headless
from tests.helpers import learned, query, refused, run, train_on, words
from tests.language_client import language_client

SECRETS = {
    "hunter2": "hunter",
    "hunter2secret": "secret",
    "Tr0ub4dor&3": "dor",
    "blue-horse-77": "horse",
    "77-blue-horse": "horse",
    "correct-horse-battery": "horse",
    "the-red-fox-is-mine": "fox",
    "!Qwerty": "werty",
    "p@ssword": "ssword",
    "Pa$$word": "Pa",
    "blue*horse*staple": "horse",
    "my_secret_pass": "secret",
    "kXq?vTr(mz": "kXq",
    "$ecretive": "ecret",
    "zebrafish#": "zebra",
    "xKqWmZpLvTnR": "KqW",
    "AKIAQZXW7EXAMPLE": "AKIA",
    "TOKEN=zebrafish": "zebra",
    "~/divorce": "divorce",
    "/home/jo/divorce": "divorce",
    "C:\\Users\\bloggs": "bloggs",
    "t.me/someone": "someone",
    "(jo.bloggs@example.org)": "bloggs",
    "https://example.org/private?a=(zebra)": "zebra",
    "intranet.example.org": "intranet",
    "4111 1111 1111 1111": "4111",
    "sk-proj-abcdefghij": "abcdef",
    "xoxb-abcdefghij": "abcdef",
    "key-abcdefghijklmnopq": "abcdef",
    "Secretclinic.COM": "clinic",
    "Secretclinic.Com": "clinic",
    "12 Mill Lane": "Mill",
    "12\u00a0MILL  CLOSE": "ILL",
    "12 mill lane": "mill",
    "221B St John’s Rd": "ohn",
    "3 Bridge of Weir Road": "ridge",
    "350 West 42nd Street": "West",
    "12 rue de la Paix": "aix",
    "Calle del Prado, 12": "rado",
    "Hauptstraße 12a": "aupt",
    "Berliner Str. 12": "erlin",
}


@pytest.mark.parametrize(("secret", "trace"), SECRETS.items())
def test_learning_and_training_store_no_part_of_a_secret(home, tmp_path, secret, trace):
    lines = [f"use {secret} today", f"again {secret}."] * 10
    learn_changes("a", lines)
    assert set(learned()) == {"use", "today", "again"}
    assert trace.encode() not in (home / "personal.db").read_bytes()
    model = train_on(tmp_path / "m.db", "\n".join(lines), order=2, held_out=(0.2, 0.2))
    assert query(model, "SELECT * FROM held_out")
    assert trace.encode() not in model.read_bytes()


@pytest.mark.parametrize(
    "line",
    [
        "The wifi password is {}",
        "My password for the bank is now {}",
        "Password for gmail: {}",
        "**Password:** {}",
        "Password - {}",
        "pw: {}",
        "Mot de passe\u00a0: {}",
        "Пароль: {}",
        '"password": "the {} swims"',
        "Passphrase: the {} swims",
    ],
)
def test_a_password_is_known_by_its_label_however_that_is_written(line):
    line = line.format("swordfish") + ". Then we left"
    assert "fish" not in mask(line) and "swims" not in mask(line)
    assert mask(line).endswith("Then we left")
    assert masked(pl.Series([line]), "words").to_list() == [mask(line)]


def test_a_character_model_keeps_no_secret_but_a_raw_one_keeps_all(tmp_path):
    text = "hunter2 or 4111 1111 1111 1111 or 777"
    characters = train_on(tmp_path / "c.db", text, unit="characters")
    assert not {"h", "4", "1", "7"} & {
        word for (word,) in query(characters, "SELECT word FROM words")
    }
    assert b"hunter2" in train_on(tmp_path / "r.db", text, unit="raw").read_bytes()


def test_prose_is_no_secret():
    prose = (
        "“Well-known,” she said—and/or (maybe) didn't... e.g. the U.S. *really* _is_ 2nd; "
        "McDonald's iPhone, mother-in-law, 8-year-old, 7:30pm, $5.50, 10:30, #hope!"
        " Straße l'été 中文2个。Yes?! I forgot my password again, so upward is best."
    )
    assert mask(prose) == prose


PIECES = [*"aZé1 .-'$_/@(中\t", "word", "www.", "://", "x.org", "sk-", "Com", "12 "]
PIECES += ["Mill ", "Lane", "rue ", "weg ", "Password: ", "\u00a0", "’", "x" * 120, "ж" * 120]
PIECES += ["PW", "Mot de passe", " is ", ": "]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=16).map("".join), min_size=1))
def test_learning_and_training_mask_alike(lines):
    assert masked(pl.Series(lines), "words").to_list() == list(map(mask, lines))


def test_learning_and_training_store_the_same(tmp_path):
    chooser = random.Random(0)
    pieces = [*SECRETS, "Password: swordfish", *"we met at Mill Lane, ﬁne “café” didn’t 5".split()]
    lines = [" ".join(["so", *chooser.choices(pieces, k=5)]) for _ in range(200)]
    learn_changes("a", lines)
    model = train_on(tmp_path / "m.db", "\n".join(lines), plain=True)
    counts = dict(query(model, "SELECT w1, count FROM ngrams_1"))
    assert learned() == {word: count for word, count in counts.items() if word[0].isalpha()}
    assert "café" in learned() and "swordfish" not in learned()


@pytest.mark.parametrize(
    "name", [".env", ".env~", ".env.local", "prod.env", "pass.Xk3/Ab1-bank.txt", "link.txt"]
)
async def test_a_file_of_secrets_is_edited_in_private(home, name):
    Path("pass.Xk3").mkdir()
    Path("link.txt").symlink_to(".env")
    async with editing(name) as user:
        await user.send("swordfish<ctrl+s> again")
        user.settle()
        assert "PRIVATE" in user.picture()
        assert {path.name for path in home.iterdir()} == {"starter.db", "demo.db"}
        await user.type("<ctrl+n>", "d", "<enter>")
        assert "PRIVATE" not in user.picture()


def test_which_files_hold_secrets():
    assert holds_secrets(Path("/dev/shm/anything/entry.txt"))
    assert not any(
        holds_secrets(Path(name)) for name in ("environment.txt", "passage/a.txt", "pass.txt")
    )


def test_a_list_of_secrets_is_known_by_its_name_and_an_essay_is_not():
    lists = ["Passwords 2024.txt", "my-passwords.md", "Chrome Passwords (1).csv", "api_keys.txt"]
    lists += ["passwords", "seed phrase.txt", "Passwo\u0308rter.docx", "bitwarden_export_1.json"]
    essays = ["password-policy.md", "The secret garden.txt", "Why we all hate passwords.md"]
    assert [name for name in lists + essays if holds_secrets(Path(name))] == lists


def test_a_table_with_a_column_of_passwords_is_skipped(home):
    Path("export.csv").write_text("name,login_password,note\nbank,x,my first pet was Woodjit\n")
    Path("note.txt").write_text("Mine")
    learn_sources(["note.txt"], ReadOptions())
    summary = learn_sources(["export.csv"], ReadOptions())
    assert summary[1:] == ["Skipped, as a file of secrets: export.csv"]
    assert set(learned()) == {"mine"}


def test_a_markdown_table_gives_all_but_its_passwords(home):
    table = "| Site | {} | Note |\n|-|-|-|\n| bank | {} | old |\n\n"
    Path("a.md").write_text(table.format("**Password**", "swordfish") + table.format("Who", "me"))
    learn_sources(["a.md"], ReadOptions())
    assert set(learned()) == {"site", "password", "note", "bank", "old", "who", "me"}


def test_learning_a_folder_again_erases_a_file_of_secrets_that_was_once_learned(home):
    path = Path("notes/My passwords.txt").resolve()
    path.parent.mkdir()
    path.write_text("bank swordfish")
    learn_changes(str(path), ["bank swordfish"])
    learn_sources(["notes"], ReadOptions())
    assert not learned() and b"swordfish" not in (home / "personal.db").read_bytes()


@pytest.mark.parametrize(
    ("name", "other_mail"),
    [
        ("reply.txt", ["> theirs is here"]),
        ("mutt-host-1-2", ["On 4 Jan 2027, Ann <ann@example.org> wrote:", "> theirs is here"]),
        ("mutt-host-1-2", ["----- Forwarded message -----", "", "theirs is here"]),
    ],
)
def test_trimming_another_mail_does_not_make_it_the_writers(home, name, other_mail):
    learner = Learner(Path(name), ["", "", *other_mail])
    learner.saved(Path(name), ["Mine", "", *other_mail[:-1], other_mail[-1].removesuffix(" here")])
    assert set(learned()) == {"mine"}


async def test_saving_under_a_secret_name_learns_nothing(home):
    async with editing() as user:
        await user.type("swordfish<ctrl+s>", ".env<enter>")
        assert "PRIVATE" in user.picture()
    assert not (home / "personal.db").exists()


def test_neither_the_language_server_nor_learn_takes_a_file_of_secrets(tmp_path):
    with language_client((tmp_path / ".env").as_uri(), "--learn") as client:
        client.open("")
        client.change(0, 0, 0, "swordfish")
        client.tell("textDocument/didSave")
        client.shut_down()
    Path("prod.env").write_text("swordfish")
    assert "a file of secrets: prod.env" in run("ngram-model", "learn", "prod.env")
    assert not learned()


FORMS = "Zorblat's hat, two Zorblats, (ZORBLAT) and l'Zorblat met \"Zorblat\" and Zorblat.\n"


@pytest.mark.parametrize("mode", [[], ["--raw"], ["--no-punctuation"]])
def test_a_blocked_word_is_gone_in_all_its_forms(mode):
    Path("zorblat").write_text((FORMS + "other text\n") * 20)
    Path("block.txt").write_text("Zorblat")
    run("ngram-train", "m.db", "zorblat", "--block", "block.txt", "--held-out", "20,20", *mode)
    assert b"zorblat" not in Path("m.db").read_bytes().lower()


@pytest.mark.parametrize("unit", ["words", "raw", "characters"])
def test_a_forgotten_word_is_gone_in_all_its_forms(home, tmp_path, open_predictor, unit):
    model = train_on(tmp_path / "m.db", FORMS * 5, unit=unit, order=6)
    learn_changes("a", [FORMS] * 2)
    predictor = open_predictor(model)
    assert any("Zorblat" in word for word in words(predictor.suggest("met Zor")))
    forget("Zorblat")
    shown = [
        word
        for text in ("", "Zor", "two Zorb", "and l")
        for word in words(predictor.suggest(text, 20))
    ]
    shown.append(run("ngram-model", "generate", "-m", model, "--seed", 1, "--length", 300))
    assert not [
        word
        for word in " ".join(shown).lower().split()
        if word.rstrip(".,\"')s").endswith("zorblat")
    ]
    assert not [
        path for path in home.glob("personal.db*") if b"zorblat" in path.read_bytes().lower()
    ]
    if unit == "words":
        assert "zorblat" not in run("ngram-model", "stats", "-m", model)
        assert "forgotten" in run("ngram-model", "export", "m.arpa", "-m", model)


def test_forgetting_a_slip_keeps_the_real_word(open_predictor):
    for slip in ("alway", "don", "it's"):
        forget(slip)
    predictor = open_predictor()
    for text, word in ("I alw", "always"), ("I do", "don't"), ("I like i", "it"):
        assert word in words(predictor.suggest(text))


@pytest.mark.parametrize(
    "arguments",
    [
        ["m.arpa", "--block", "t.txt"],
        ["m.arpa", "--order", "5"],
        ["m.arpa", "--prune", "0,1"],
        ["t.txt", "--block", "t.txt", "--characters"],
        ["t.txt", "--column", "body"],
        ["t.txt", "--include", "*.md"],
        ["t.txt", "--wrapped", "--raw"],
        ["--demo", "--column", "body"],
        ["", "--order", "3"],
    ],
)
def test_an_option_that_cannot_be_honoured_is_refused(arguments):
    Path("t.txt").write_text("some text")
    Path("m.arpa").write_text("\\data\\\nngram 1=1\n\n\\1-grams:\n-1 a\n\n\\end\\\n")
    assert arguments[1] in refused("ngram-train", "m.db", *filter(None, arguments))
    assert not Path("m.db").exists()


def test_what_a_killed_save_left_is_gone_at_the_next_open():
    code = (
        "import os, pathlib; from ngram_tui.storage.files.text_file import TextFile;"
        "os.fsync = lambda _: os._exit(9); TextFile(pathlib.Path('f[1].txt')).save('secret')"
    )
    subprocess.run([sys.executable, "-c", code])
    assert [path.suffix for path in Path().iterdir()] == [".part"]
    with headless("f[1].txt"):
        pass
    assert not list(Path().iterdir())


def test_erasing_all_offers_to_remove_recovery_copies(home):
    with headless("diary.txt") as session:
        session.paste("unsaved")
    assert "diary.txt" in run("ngram-model", "erase", "--all", input="")
    assert list(home.glob("recovery/*"))
    run("ngram-model", "erase", "--all", "--unsaved")
    assert not list(home.glob("recovery/*"))


def test_every_file_is_private_and_the_personal_model_holds_what_the_manual_says(home):
    with headless("a.txt") as session:
        session.paste("My woodjit.")
        session.save(session.draft.file)
        session.paste(" More")
    assert {path.stat().st_mode & 0o077 for path in home.rglob("*")} == {0}
    assert query(home / "personal.db", "SELECT text FROM paragraphs") == [("My woodjit .",)]
    assert json.loads(run("ngram-model", "words", "--files", "--json")) == {
        str(Path("a.txt").resolve()): 1
    }


def test_writing_opens_no_connection_and_serving_learns_nothing(home):
    code = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and sys.exit(event))
from tests.driver import headless
with headless("a.txt") as session:
    session.paste("Thank you")
    session.save(session.draft.file)
"""
    run("ngram-model", "bench", "--words", 5)
    assert not (home / "personal.db").exists()
    root = f"import sys; sys.path.insert(0, {str(Path(__file__).parents[3])!r})"
    assert subprocess.run([sys.executable, "-c", root + code]).returncode == 0
    assert learned() == {"thank": 1, "you": 1}


def test_prose_with_a_number_and_a_street_word_is_learned():
    lines = [
        "I had 2 kids down the road.",
        "It is a 5 minute drive.",
        "In 2020 they closed Baker Street.",
    ]
    learn_changes("a", lines)
    assert learned().keys() >= {"kids", "minute", "closed"}


def test_what_looks_like_prose_is_stored():
    learn_changes("a", ["#kittens yes/no"])
    assert learned().keys() == {"kittens", "yes", "no"}


def test_markdown_does_not_take_a_password_for_emphasis():
    Path("a.md").write_text("It *is* blue*horse*staple")
    run("ngram-model", "learn", "a.md")
    assert learned().keys() == {"it", "is"}


def test_regular_plurals_are_forgotten_too():
    learn_changes("a", ["puppies wives boxes dogs tomatoes churches stay"])
    for word in ("puppy", "wife", "box", "dog", "tomato", "church"):
        forget(word)
    assert learned().keys() == {"stay"}
