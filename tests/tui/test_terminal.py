import base64
import os
import signal
from pathlib import Path

import pytest

from tests.terminal import terminal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def test_a_burst_of_keys_is_typed_accepted_and_saved():
    with terminal("a.txt") as editor:
        editor.send("Thank you very mu\t\x13")
        editor.wait_until(Path("a.txt").exists)
        assert Path("a.txt").read_text() == "Thank you very much "
        editor.send("abx\x7fcd ef\x1b[Dg\x13\x11")
        editor.wait_until(lambda: editor.process.poll() is not None)
    assert (Path("a.txt").read_text(), editor.process.returncode) == (
        "Thank you very much abcd egf",
        0,
    )


@pytest.mark.parametrize(("arguments", "how"), [([], "SIGKILL"), (["a.txt"], "SIGHUP")])
def test_unsaved_text_is_back_after_a_kill(home, arguments, how):
    with terminal(*arguments) as editor:
        editor.send("nearly lost")
        editor.wait_until(
            lambda: any(b"nearly lost" in path.read_bytes() for path in home.glob("recovery/*.db"))
        )
        with terminal(*arguments) as second:
            second.wait_for("0 words")  # a running editor's text is not taken from it
        editor.process.send_signal(getattr(signal, how))
    assert {path.stat().st_mode & 0o077 for path in home.glob("recovery/*")} == {0}
    with terminal(*arguments) as editor:
        editor.wait_for("nearly lost")
        editor.send("\x11")
        editor.wait_for("unsaved changes")
        editor.send("\x1b[B\r")
        editor.wait_until(lambda: editor.process.poll() is not None)
    assert not list(home.glob("recovery/*"))


@pytest.mark.parametrize("how", ["SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT", "SIGUSR1", "closed"])
def test_a_signal_leaves_a_last_copy_and_a_sane_terminal(home, how):
    with terminal("a.txt") as editor:
        editor.press_for("nearly lost", "nearly lost")
        if how == "closed":  # it is not the controlling terminal, so no SIGHUP comes
            editor.hang_up()
            assert editor.process.wait(60)
        else:
            assert editor.is_raw
            editor.process.send_signal(number := getattr(signal, how))
            assert editor.wait_for_exit() == 128 + number
            assert not editor.is_raw
            assert b"\x1b[?1049l" in editor.output  # the ordinary screen is back
    assert any(b"nearly lost" in path.read_bytes() for path in home.glob("recovery/*.db"))


def test_as_the_editor_of_a_commit():
    Path("COMMIT_EDITMSG").write_text("\n# Please\n" + "+diff\n" * 100)
    with terminal("COMMIT_EDITMSG", "--fewest-keys") as editor:
        editor.send("fix it\x13\x11")
        assert editor.wait_for_exit() == 0
    assert Path("COMMIT_EDITMSG").read_text().startswith("Fix it\n# Please")


def test_a_line_number_and_copying_everything():
    Path("a.txt").write_text("one\ntwo")
    with terminal("+2", "a.txt") as editor:
        editor.send("x\x13\x1bq")
        assert editor.wait_for_exit() == 0
        assert b"\x1b]52;c;" + base64.b64encode(b"one\nxtwo") in editor.output
    with terminal() as editor:
        editor.send("nowhere else\x1bq")
        editor.wait_for_exit()
        assert editor.output.endswith(b"if this terminal allows that.\r\n")
        assert b"nowhere else\r\n\r\nCopied 2 words" in editor.output


def test_the_set_up_and_the_bounce_time_from_the_command_line(home):
    with terminal("a.txt", "--setup", "--bounce", "900") as editor:
        editor.wait_for("How do you type?")
        editor.send("\rvery mu\t\t\x13")
        editor.wait_until(Path("a.txt").exists)
    assert Path("a.txt").read_text() == "very much "
