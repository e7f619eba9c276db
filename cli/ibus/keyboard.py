"""Turns X keysyms into the editor's keys, and finishes dead keys and Compose sequences.

A program that uses IBus leaves composing to the engine. Ours leaves it to libxkbcommon, which
reads the system's tables and the writer's own ~/.XCompose.
"""

import ctypes
import os
from ctypes import c_char_p, c_int, c_size_t, c_uint32, c_void_p
from typing import NamedTuple

from ngram_tui.errors import NgramError

_RELEASE, _SHIFT = 1 << 30, 1
# Super comes as Mod4, as a bit of its own, or as both.
_CHORDS = {"alt": 1 << 3, "ctrl": 1 << 2, "super": 1 << 6 | 1 << 26}
_NAMES = {
    "return": "enter",
    "iso_left_tab": "tab",
    "prior": "pageup",
    "next": "pagedown",
}
_IGNORED, _COMPOSING, _COMPOSED, _CANCELLED = 0, 1, 2, 3
_FUNCTIONS = {  # the type of the result, and then those of the arguments
    "context_new": (c_void_p, c_int),
    "compose_table_new_from_locale": (c_void_p, c_void_p, c_char_p, c_int),
    "compose_state_new": (c_void_p, c_void_p, c_int),
    "compose_state_feed": (c_int, c_void_p, c_uint32),
    "compose_state_reset": (None, c_void_p),
    "compose_state_get_status": (c_int, c_void_p),
    "compose_state_get_utf8": (c_int, c_void_p, c_char_p, c_size_t),
    "keysym_get_name": (c_int, c_uint32, c_char_p, c_size_t),
    "keysym_to_utf32": (c_uint32, c_uint32),
}


class Key(NamedTuple):
    name: str = ""  # as the editor's keymap has it; empty if the key means nothing by itself
    text: str = ""  # what it types
    is_ours: bool = False  # it is part of a Compose sequence, so the program must not get it


class Keyboard:
    def __init__(self) -> None:
        try:
            self._xkb = ctypes.CDLL("libxkbcommon.so.0")
        except OSError:
            raise NgramError("The input method needs the system's libxkbcommon.") from None
        for name, (result, *arguments) in _FUNCTIONS.items():
            function = getattr(self._xkb, f"xkb_{name}")
            function.restype, function.argtypes = result, arguments
        self._written = ctypes.create_string_buffer(256)
        self._state = self._xkb.xkb_compose_state_new(self._compose_table(), 0)

    def _compose_table(self) -> int:
        context = self._xkb.xkb_context_new(0)
        for locale in (*map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG")), "C"):
            if locale and (
                table := self._xkb.xkb_compose_table_new_from_locale(context, locale.encode(), 0)
            ):
                return table
        raise NgramError("The input method needs X11's Compose tables, or dead keys would fail.")

    def reset(self) -> None:
        """Drop an unfinished sequence."""
        self._xkb.xkb_compose_state_reset(self._state)

    def read(self, keysym: int, state: int) -> Key:
        if state & _RELEASE or self._xkb.xkb_compose_state_feed(self._state, keysym) == _IGNORED:
            return Key()  # Compose ignores just the modifier keys
        held = [name for name, bits in _CHORDS.items() if state & bits]
        if held:
            self.reset()
        status = self._xkb.xkb_compose_state_get_status(self._state)
        if status == _COMPOSED:
            self._xkb.xkb_compose_state_get_utf8(self._state, self._written, len(self._written))
            composed = self._written.value.decode(errors="ignore")
            return Key(composed, composed, is_ours=True)
        character = chr(self._xkb.xkb_keysym_to_utf32(keysym))
        is_text = character >= " " and character != "\x7f"
        name = character if is_text and character != " " else self._name(keysym)
        if status == _COMPOSING or (status == _CANCELLED and name in ("escape", "backspace")):
            return Key(is_ours=True)
        if is_text and not held:
            return Key(name, character)
        held += ["shift"] if state & _SHIFT else []
        return Key("+".join([*sorted(held), name.lower()]))

    def _name(self, keysym: int) -> str:
        self._xkb.xkb_keysym_get_name(keysym, self._written, len(self._written))
        name = self._written.value.decode().lower().removeprefix("kp_")
        return _NAMES.get(name, name)
