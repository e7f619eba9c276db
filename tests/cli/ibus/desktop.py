"""A desktop of its own: an X server, a session bus and the real IBus daemon."""

import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import Queue
from tempfile import TemporaryDirectory
from threading import Thread

from tests.helpers import BIN

SYSTEM_PYTHON = "/usr/bin/python3"
PATIENCE = 60  # seconds; nothing waits this long unless it has failed
ENGINE = (BIN / "ngram-model", "ibus")


def missing():
    """What this machine lacks for a desktop. Debian's `ibus` brings GTK for the system's Python."""
    programs = ("ibus-daemon", "dbus-daemon", "Xvfb", "xdotool", "setxkbmap", SYSTEM_PYTHON)
    lacking = [name for name in programs if not shutil.which(name)]
    module = "gtk-3.0/*/immodules/im-ibus.so"
    has_module = any(any(Path("/usr").glob(f"{lib}/{module}")) for lib in ("lib*", "lib/*"))
    return lacking + ([] if has_module else ["ibus-gtk3"])


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


class Desktop(ExitStack):
    def __init__(self):
        super().__init__()
        # A socket's path must be short, which pytest's folders are not.
        self.folder = Path(self.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.folder),
            "LANG": "C.UTF-8",
            "GTK_IM_MODULE": "ibus",
            "GSETTINGS_BACKEND": "memory",
            "GIO_USE_VFS": "local",
            "NO_AT_BRIDGE": "1",
        }

    def open(self, *daemon_options):
        server = "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"
        self.environment["DISPLAY"] = f":{self._first_line(*server, '1000x700x24')}"
        bus = "dbus-daemon", "--session", "--print-address", f"--address=unix:dir={self.folder}"
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = self._first_line(*bus)
        self.start_daemon(*daemon_options)
        return self

    def start_daemon(self, *options):
        quiet = "--panel=disable", "--config=disable", "--emoji-extension=disable"
        self.daemon = self.start("ibus-daemon", *(options or quiet))
        wait_until(lambda: "xkb:us::eng" in self.run("ibus", "list-engine"))

    def _first_line(self, *command):
        return self.start(*command, stdout=subprocess.PIPE).stdout.readline().strip()

    def start(self, *command, **streams):
        streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | streams
        process = subprocess.Popen(command, env=self.environment, text=True, **streams)
        self.enter_context(process)
        self.callback(process.terminate)
        return process

    def run(self, *command):
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=PATIENCE
        ).stdout

    @contextmanager
    def engine(self, home, *options, command=ENGINE):
        self.environment["NGRAM_HOME"] = str(home)
        process = self.start(*command, *options, stderr=subprocess.PIPE)
        try:
            line = process.stderr.readline()
            assert line.startswith("The input method is on."), line + process.stderr.read()
            yield process
        finally:
            process.terminate()
            process.wait(PATIENCE)


class Window:
    """Types into window.py, and reads its state."""

    def __init__(self, desktop):
        self.desktop, self._states, self.state = desktop, Queue(), {}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = desktop.start(SYSTEM_PYTHON, Path(__file__).with_name("window.py"), **pipes)
        desktop.callback(self._stop)
        self._reader = Thread(target=lambda: list(map(self._states.put, self._process.stdout)))
        self._reader.start()
        self.xdotool("search", "--sync", "--onlyvisible", "--name", "fields", "windowfocus")
        self.wait_for(focus="entry")

    def _stop(self):
        self._process.kill()
        self._reader.join()

    def xdotool(self, *arguments):
        self.desktop.run("xdotool", *arguments)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (self.state and self._states.empty() and condition(self.state)):
            assert time.monotonic() < deadline, self.state
            if self._states.empty():
                time.sleep(0.005)
            else:
                self.state = json.loads(self._states.get())

    def wait_for(self, **wanted):
        self.wait_until(lambda state: wanted.items() <= state.items())

    def start_in(self, name, text=""):
        starts = self.settle()["starts"] + 1
        print(json.dumps([name, text]), file=self._process.stdin, flush=True)
        self.wait_for(starts=starts, focus=name)
        self.settle()

    def type(self, text):
        self.xdotool("type", "--delay", "2", text)

    def press(self, *keys):
        self.xdotool("key", "--delay", "2", *keys)

    def settle(self):
        """Return the state once every key so far has arrived."""
        marks = self.state["marks"] + 1
        self.press("F12")
        self.wait_for(marks=marks)
        return self.state
