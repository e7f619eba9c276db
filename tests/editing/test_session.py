"""A session needs no screen."""

import subprocess
import sys

from ngram_tui.editing.commands import COMMANDS, WITH_SHIFT
from ngram_tui.editing.keys import press
from ngram_tui.predictor import Kind
from tests.driver import editing, headless


def test_each_command_changes_the_offer_and_tells_of_it_once():
    with headless() as session:
        session.paste("Thank you very m")
        ghosts = []
        session.on_change(lambda: ghosts.append(session.offer.ghost))
        press(session, "u", "u")
        press(session, "tab", "\t")
        press(session, "shift+left", None)
    assert (session.buffer.raw, len(ghosts)) == ("Thank you very much ", 3)
    assert (ghosts[0], ghosts[2]) == ("ch", "")


def test_suggestions_have_kinds():
    with headless() as session:
        session.paste("With kind regards from all of us.\n" * 12 + "With kind reg")
        assert (session.offer.slots[0].kind, session.offer.phrase.kind) == (
            Kind.COMPLETION,
            Kind.PHRASE,
        )
        session.paste(" I do not recie")
        assert session.offer.chosen.kind is Kind.CORRECTION


def test_a_session_imports_no_screen():
    code = "import sys, ngram_tui.editing.keys;"
    code += "assert not {'textual', 'sqlite_utils'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


async def test_every_command_has_its_action():
    async with editing() as user:
        assert set(user.screen.actions) == {*(each.name for each in COMMANDS), *WITH_SHIFT.values()}


def test_an_emptied_untitled_text_has_nothing_to_save():
    with headless() as session:
        session.type("a")
        assert session.draft.is_changed
        session.delete((0, 0), (0, 1))
        assert not session.draft.is_changed
