"""A GTK program with one field of each kind. The system's Python runs it, since that has GTK.

Each line of its input names a field, empties all of them, and gives that one the focus. Each line
of its output is the state of the window, as JSON.
"""

import json
import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402

fields = {
    "entry": Gtk.Entry(),
    "next": Gtk.Entry(),
    "hidden": Gtk.Entry(visibility=False),
    "password": Gtk.Entry(input_purpose=Gtk.InputPurpose.PASSWORD),
    "pin": Gtk.Entry(input_purpose=Gtk.InputPurpose.PIN),
    "terminal": Gtk.Entry(input_purpose=Gtk.InputPurpose.TERMINAL),
    "page": Gtk.TextView(),
}
state = {"ghost": "", "ghosts": 0, "marks": 0, "starts": 0}


def report(**changes):
    state.update(changes)
    texts = {name: field.get_buffer().props.text for name, field in fields.items()}
    focus = next((name for name, field in fields.items() if field.has_focus()), "")
    print(json.dumps(state | texts | {"focus": focus}), flush=True)


def on_ghost(_, ghost):
    report(ghost=ghost, ghosts=state["ghosts"] + bool(ghost))


def on_key(_, event):
    """A test presses F12 to learn when all the keys before it have arrived."""
    if event.keyval == 0xFFC9:
        report(marks=state["marks"] + 1)
        return True
    return False


def on_line(*_):
    if not (line := sys.stdin.readline()):
        Gtk.main_quit()
        return False
    name, text = json.loads(line)
    window.set_focus(None)
    for field in fields.values():
        field.get_buffer().props.text = text if field is fields[name] else ""
    fields[name].grab_focus()
    if isinstance(fields[name], Gtk.Entry):
        fields[name].set_position(-1)
    report(ghosts=0, starts=state["starts"] + 1)
    return True


GLib.set_prgname("ngram-test-window")
window, box = Gtk.Window(title="fields", default_width=600), Gtk.VBox()
for each in fields.values():
    box.add(each)
    each.connect("preedit-changed", on_ghost)
    each.connect("notify::has-focus", lambda *_: report())
    each.get_buffer().connect("notify::text", lambda *_: report())
window.add(box)
window.connect("key-press-event", on_key)
window.show_all()
GLib.io_add_watch(sys.stdin, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, on_line)
Gtk.main()
