"""The engine under the real IBus daemon, with real keys in a real GTK program."""

import signal
import sys
import time

import pytest

from ngram_tui.cli.ibus.engine import OWN_RESET_SECONDS
from tests.cli.ibus.desktop import ENGINE, PATIENCE, Desktop, Window, missing, wait_until
from tests.helpers import learned, run

pytestmark = pytest.mark.skipif(bool(missing()), reason=f"needs {', '.join(missing())}")

# The same command, except that a busy machine cannot make it give up waiting. A "§" makes it fail.
PATIENT_ENGINE = (
    sys.executable,
    "-c",
    f"""
from ngram_tui.cli import model
from ngram_tui.cli.ibus import field, service
service.STALL_SECONDS = service.REPORT_SECONDS = {PATIENCE}
press = field.Field.press
field.Field.press = lambda self, key: 1 / 0 if key.text == "§" else press(self, key)
model.main()
""",
    "ibus",
)


@pytest.fixture
def desktop():
    with Desktop() as desktop:
        yield desktop.open()


def show_ghost(window, field="entry"):
    window.start_in(field, "Thank you very ")
    window.type("mu")
    window.wait_for(**{field: "Thank you very mu"}, ghost="ch")


def test_writing(desktop, home):
    """One desktop serves all these steps, since it takes seconds to start."""
    run("ngram-model", "snippet", "addr", "14 Larkspur Road")
    run("ngram-model", "snippet", "tagg", "<b>{{cursor}}\n</b>")
    with desktop.engine(home, command=PATIENT_ENGINE):
        window = Window(desktop)
        for step in (accepting, leaving_a_ghost, other_layouts, secrets, switching):
            step(window)
    assert not learned()


def accepting(window):
    show_ghost(window)
    window.type("\t, and see you so\t")  # in one burst, so that edits could overtake keys
    assert window.settle()["entry"] == "Thank you very much, and see you soon "

    window.start_in("page")
    window.type("A tagg")
    window.wait_until(lambda state: "<b>" in state["ghost"])
    window.press("Tab")
    window.wait_for(page="A <b>\n</b>")
    window.settle()
    window.type("x")
    assert window.settle()["page"] == "A <b>x\n</b>"

    for typed, taken in (("becuase", "because "), ("addr", "14 Larkspur Road")):
        window.start_in("page", "It is ")
        window.type(typed)
        window.wait_for(page=f"It is {typed}", ghost=f" → {taken.strip()}")
        window.press("Tab")
        assert window.settle()["page"] == f"It is {taken}"


def leaving_a_ghost(window):
    for keys, focus in (
        (["Escape", "Tab"], "next"),
        (["End", "Tab"], "next"),
        (["Return"], "entry"),
    ):
        show_ghost(window)
        window.press(*keys)
        window.wait_for(entry="Thank you very mu", ghost="", focus=focus)
    show_ghost(window, "page")
    window.press("Return")
    window.wait_for(page="Thank you very mu\n", ghost="")
    for height, focus in (("15", "entry"), ("50", "next")):
        show_ghost(window)
        time.sleep(2 * OWN_RESET_SECONDS)
        window.xdotool("mousemove", "30", height, "click", "1")
        window.wait_for(ghost="", focus=focus)
        assert window.settle()["entry"] == "Thank you very mu"


def other_layouts(window):
    window.desktop.run("setxkbmap", "-layout", "de", "-option", "compose:menu")
    for field in ("entry", "password", "hidden"):
        window.start_in(field)
        for keys in ("dead_acute e", "Multi_key s s", "odiaeresis at z"):
            window.press(*keys.split())
            window.settle()
        assert window.state[field] == "éßö@z"
    window.start_in("entry")
    window.type("a § is no end")
    assert window.settle()["entry"] == "a § is no end"
    window.desktop.run("setxkbmap", "-layout", "us", "-option", "")


def secrets(window):
    for field in ("hidden", "password", "pin", "terminal"):
        window.start_in(field)
        window.type("Thank you very mu")
        state = window.settle()
        assert (state[field], state["ghosts"]) == ("Thank you very mu", 0)


def switching(window):
    window.start_in("entry")
    window.press("F8")
    window.type("Thank you very mu\t")
    window.wait_for(entry="Thank you very mu", focus="next", ghosts=0)
    window.press("F8")
    window.settle()
    show_ghost(window)


def test_keys_arrive_in_order_if_the_engine_stops_or_dies(desktop, home):
    desktop.run("ibus", "engine", "xkb:us::eng")
    with desktop.engine(home):
        assert desktop.run("ibus", "engine") == "ngram\n"
    assert desktop.run("ibus", "engine") == "xkb:us::eng\n"
    with desktop.engine(home) as engine:
        window = Window(desktop)
        window.start_in("page")
        engine.send_signal(signal.SIGSTOP)
        window.press(*"one", "Return", *"two")
        engine.send_signal(signal.SIGCONT)
        assert window.settle()["page"] == "one\ntwo"
        engine.kill()
        engine.wait()
        wait_until(lambda: "ngram" not in desktop.run("ibus", "engine"))
        window.type(" three")
        assert window.settle()["page"] == "one\ntwo three"
    with desktop.engine(home) as engine:
        desktop.daemon.terminate()
        assert (engine.wait(PATIENCE), engine.stderr.read()) == (0, "")


def test_ibus_starts_the_installed_engine_with_its_options(home):
    with Desktop() as desktop:
        desktop.environment["NGRAM_HOME"] = str(home)
        desktop.environment["XDG_DATA_HOME"] = str(desktop.folder / 'my "$data" & more')
        assert "One step is left" in desktop.run(*ENGINE, "install", "--fewest-keys")
        [setting] = desktop.folder.glob(".config/environment.d/*")
        path = desktop.run("sh", "-c", f'. {setting}; printf %s "$IBUS_COMPONENT_PATH"')
        desktop.environment["IBUS_COMPONENT_PATH"] = path
        del desktop.environment["NGRAM_HOME"]
        desktop.open()
        assert "ngram - ngram" in desktop.run("ibus", "list-engine")
        wait_until(lambda: "ngram" in desktop.run("sh", "-c", "ibus engine ngram; ibus engine"))
        window = Window(desktop)
        window.start_in("entry")
        window.type("t")
        window.wait_for(entry="T")

        assert desktop.run(*ENGINE, "remove").count("Removed") == 2
        assert not [*desktop.folder.glob("**/*ngram-tui.*")]
        assert "not installed" in desktop.run(*ENGINE, "remove")
