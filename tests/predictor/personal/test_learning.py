"""What saving counts, through real sessions and the real commands."""

import json
import random
import sqlite3
import textwrap
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from ngram_tui.editing.buffer import Buffer
from ngram_tui.predictor.personal import learning
from ngram_tui.storage.files.text_file import TextFile
from tests.documents import PROSE
from tests.driver import headless
from tests.helpers import learned, query, run, words

WRAPPED = "\n\n".join(textwrap.fill(text, 70) for text in PROSE)
SIGNATURE = "\n\nKind regards,\nJoanna Whitcombe"


def save(session, name=None):
    file = session.draft.file
    session.save(replace(file, path=Path(name)) if name else file, overwrite=True)
    session.draft.settle()


def rewrite(session, text):
    session.edit(Buffer.select_all)
    session.delete((0, 0), (0, 0))
    session.paste(text)


def write(name, text):
    with headless(name) as session:
        rewrite(session, text)
        save(session)


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("a.txt", WRAPPED, []),
        ("a.txt", WRAPPED.replace("\n", "\r\n"), []),
        ("a.txt", WRAPPED, ["--one-per-line"]),
        ("a.txt", "\n\n".join(textwrap.fill(text, 30) for text in PROSE), ["--wrapped"]),
        ("a.md", "# Title\n\n" + WRAPPED.replace("garden", "*[garden](g.md)*"), []),
        ("a.html", "<p>{}</p>\n<p>{}</p>".format(*PROSE), []),
    ],
)
def test_saving_keeps_what_was_learned_and_an_edit_changes_only_itself(name, text, options):
    Path(name).write_bytes(text.encode())
    run("ngram-model", "learn", name, *options)
    before = learned()
    with headless(name) as session:
        save(session)
        assert learned() == before
        rewrite(session, text.replace("kitchen", "cellars"))
        save(session)
    assert learned() == before - Counter(["kitchen"]) + Counter(["cellars"])


def test_a_paragraph_that_moves_to_another_file_is_still_taught():
    write("a.txt", "Our woodjit sings.\nSomething else.")
    write("b.txt", "Our woodjit sings.")
    write("a.txt", "Something else.")
    assert learned()["woodjit"] == 1


@pytest.mark.parametrize("in_one_sitting", [False, True])
def test_a_signature_counts_in_each_mail(open_predictor, in_one_sitting):
    bodies = ["Is Monday free?", "The parcel has come.", "Many thanks for lunch.", "See you there."]
    with headless() as session:
        for number, body in enumerate(bodies):
            if not in_one_sitting:
                session.open(TextFile(), "")
            rewrite(session, body + SIGNATURE)
            save(session, f"{number}.txt")
        save(session, "copy.txt")
    assert learned()["whitcombe"] == 4
    assert words(open_predictor().suggest("Kind regards,\nJoanna ", 1)) == ["Whitcombe"]


def test_three_commit_messages_at_one_path_count_three_times():
    template = f"\n# Please enter the message\n# {'-' * 24} >8 {'-' * 24}\n+diff"
    for message in ("Fix the zorblat", "Test the zorblat", "Fix the zorblat"):
        Path("COMMIT_EDITMSG").write_text(template)
        with headless("COMMIT_EDITMSG") as session:
            session.edit(Buffer.move, (0, 0))
            session.paste(message)
            save(session)
            save(session)
    assert learned() == {"zorblat": 3, "the": 3, "fix": 2, "test": 1}


def test_drafts_copies_and_moved_files_count_once():
    with headless("a.txt") as session:
        session.paste("my dinner is swordfish")
        save(session)
        save(session, "b.txt")
        session.paste(", I think")
        save(session)
    Path("c.txt").write_text(Path("b.txt").read_text())
    run("ngram-model", "learn", "a.txt", "b.txt", "c.txt")
    assert learned()["swordfish"] == 1
    for name in "abc":
        Path(f"{name}.txt").rename("moved.txt")
        write("moved.txt", "")
    assert learned() == {}


def test_private_text_is_not_learned_after_a_crash():
    with headless("a.txt") as session:
        session.toggle_private()
        session.paste("hidden woodjit")
        session.toggle_private()
        session.paste("\npublic")
    with headless("a.txt") as session:
        assert session.buffer.raw == "hidden woodjit\npublic"
        save(session)
    assert learned() == {"public": 1}


def test_suggestions_do_not_wait_for_a_write(home, open_predictor):
    write("a.txt", "woodjit woodjit")
    predictor = open_predictor()
    with closing(sqlite3.connect(home / "personal.db", isolation_level=None)) as writer:
        writer.executescript("BEGIN EXCLUSIVE; DELETE FROM grams")
        assert words(predictor.suggest("woodj")) == ["woodjit"]


@pytest.mark.parametrize("start", [0, 100, 4096])
def test_a_damaged_personal_model_is_set_aside_with_one_message(
    home, open_predictor, caplog, start
):
    write("a.txt", "woodjit woodjit")
    data = (home / "personal.db").read_bytes()
    (home / "personal.db").write_bytes(data[:start] + b"\xff" * (len(data) - start))
    predictor = open_predictor()
    for _ in range(2):
        assert words(predictor.suggest("Thank you very mu", 1)) == ["much"]
    [message] = caplog.messages
    assert "personal.db.damaged" in message
    write("b.txt", "afresh")
    assert learned() == {"afresh": 1}
    run("ngram-model", "erase", "--all")
    assert not list(home.glob("*.damaged"))


def test_no_statement_needs_more_than_the_oldest_sqlite():
    """An upsert without a target came with 3.35, as did RETURNING."""
    source = "".join(path.read_text() for path in Path(__file__).parents[3].glob("storage/**/*.py"))
    assert "ON CONFLICT (" in source
    assert not [part for part in ("ON CONFLICT DO", "RETURNING") if part in source]


class Reference:
    """Each paragraph is one word, so a text's counts are those of the lines that it was taught."""

    def __init__(self):
        self.taught, self.family = {}, {}

    def store(self, name, lines, family):
        others = [
            self.taught[each]
            for each in self.taught
            if each != name and self.family[each] is family
        ]
        is_draft = any(
            (lines & each).total() >= 0.8 * min(lines.total(), each.total()) for each in others
        )
        self.taught[name], self.family[name] = lines, family if is_draft or not others else object()
        if not lines:
            del self.taught[name], self.family[name]

    def counts(self):
        families = {}
        for name, lines in self.taught.items():
            families[self.family[name]] = families.get(self.family[name], Counter()) | lines
        return sum(families.values(), Counter())


@pytest.mark.parametrize("seed", range(4))
def test_a_random_run_agrees_with_a_plain_count(home, seed):
    chooser, reference = random.Random(seed), Reference()
    fresh = iter(["".join(chooser.choices("bcdfgklmnp", k=7)) for _ in range(500)])
    name = next(fresh)

    def on_disk(file):
        return Counter(Path(file).read_text().split() if Path(file).exists() else ())

    for _ in range(25):
        with headless(name) as session:  # leaving without saving is a crash
            for step in chooser.choices(
                ["type", "paste", "delete", "save", "save as"], [3, 2, 2, 3, 1], k=4
            ):
                lines = session.buffer.raw.split()
                if step == "type":
                    for character in f"\n{next(fresh)}":
                        session.type(character)
                elif step == "paste":
                    copied = sorted(reference.counts()) or [next(fresh)]
                    session.paste("".join(f"\n{each}" for each in chooser.choices(copied, k=2)))
                elif step == "delete" and lines:
                    del lines[chooser.randrange(len(lines))]
                    rewrite(session, "\n".join(lines))
                elif step.startswith("save"):
                    # A word of its own in each save, so that no two files are alike by chance.
                    session.paste(f"\n{next(fresh)}")
                    before, now = on_disk(name), Counter(session.buffer.raw.split())
                    taught = reference.taught.get(name, Counter()) - (before - now) + (now - before)
                    family = reference.family.get(name, object())
                    name = next(fresh) if step == "save as" else name
                    save(session, name)
                    reference.store(name, taught, family)
            is_saved = not session.draft.is_changed
        files = sorted(path.name for path in Path().iterdir())
        if files and is_saved and chooser.random() < 0.5:
            old, name = name, next(fresh)
            if Path(old).exists() and chooser.random() < 0.7:
                Path(old).rename(name)
                family = reference.family.get(old, object())
                reference.store(old, Counter(), None)
                learning.learn_whole({str(Path(name).resolve()): Path(name).read_text().split()})
                reference.store(name, on_disk(name), family)
        assert learned() == reference.counts()
    totals = "SELECT context, sum(count), count(*) FROM grams GROUP BY 1"
    assert query(home / "personal.db", totals) == query(
        home / "personal.db", "SELECT * FROM contexts"
    )
    assert json.loads(run("ngram-model", "words", "--json")) == reference.counts()


def test_what_another_program_deletes_stays_until_the_file_is_learned_again():
    write("a.txt", "regret\nkeep")
    Path("a.txt").write_text("keep")
    write("a.txt", "keep\nmore")
    assert "regret" in learned()
    run("ngram-model", "learn", "a.txt")
    assert learned() == {"keep": 1, "more": 1}
