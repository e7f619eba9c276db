"""Photographs the input method in a real GTK program. It needs zenity, openbox and ImageMagick."""

import time
from pathlib import Path

from tests.cli.ibus.desktop import Desktop

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "input-method.png"
_SETTLING_SECONDS = 2

with Desktop() as desktop:
    desktop.environment["GDK_DPI_SCALE"] = "1.3"
    desktop.open("--config=/usr/libexec/ibus-memconf", "--emoji-extension=disable")
    desktop.start("openbox")
    time.sleep(_SETTLING_SECONDS)  # IBus's panel chooses an engine as it starts
    with desktop.engine(desktop.folder / "ngram", "--candidates"):
        size = "--width=640", "--height=310"
        desktop.start("zenity", "--text-info", "--editable", "--title=Message", *size)
        desktop.run("xdotool", "search", "--sync", "--name", "Message")
        time.sleep(_SETTLING_SECONDS)
        desktop.run("xdotool", "type", "--delay", "150", "Thank you for the seeds. I really ap")
        time.sleep(_SETTLING_SECONDS)
        desktop.run("import", "-window", "root", "-trim", "-strip", f"PNG8:{PICTURE}")
