"""Which key runs which command, by default and by the writer's settings."""

import re
from typing import NamedTuple

from ngram_tui.editing.commands import BY_NAME, CANDIDATE_DIGITS, COMMANDS, WITH_SHIFT
from ngram_tui.notices import tell
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.settings import Settings

MENU_KEYS = "Esc Esc"
ACCEPT_KEYS = ("tab", "right", "enter", "ctrl+@")
_LABELS = {"escape": "Esc", "ctrl+@": "Ctrl+Space", "pageup": "PgUp", "pagedown": "PgDn"}
_NAMES = {label.lower(): key for key, label in _LABELS.items()}
_NAMED = (
    "tab|enter|escape|space|backspace|delete|insert|home|end|pageup|pagedown|left|right|up|down"
)
_IS_KEY = re.compile(rf"(?:(?:alt|ctrl|shift|super)\+)*(?:\S|f\d\d?|{_NAMED})").fullmatch


class Binding(NamedTuple):
    command: str = ""
    accepts: bool = False  # the accept key runs its other command only when nothing is marked


_UNBOUND = Binding()


def key_label(key: str) -> str:
    return _LABELS.get(key) or "+".join(part.capitalize() for part in key.split("+"))


def _canonical(key: str) -> str:
    """The key as Textual names it, whatever the order of its modifiers."""
    *modifiers, last = re.split(r"\+(?=.)", key := _NAMES.get(key.lower(), key.lower()))
    return "+".join([*sorted(modifiers), _NAMES.get(last, last)])


class Keymap:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._keys = {command.name: command.keys.split() for command in COMMANDS}
        if settings.accept_key in ACCEPT_KEYS:
            self._keys["accept"] = [settings.accept_key]
        for name, given in settings.keys.items():
            self._rebind(name, given)
        self._bindings = self._table()

    def _table(self) -> dict[str, Binding]:
        table = {
            key: Binding(name)
            for name, keys in self._keys.items()
            for key in keys
            if name != "accept"
        }
        for name, shifted in WITH_SHIFT.items():
            for key in self._keys[name]:
                table.setdefault(_canonical(f"shift+{key}"), Binding(shifted))
        for key in self._keys["accept"]:
            table[key] = table.get(key, _UNBOUND)._replace(accepts=True)
        return table

    def _rebind(self, name: str, given: object) -> None:
        keys = list(map(_canonical, given.split())) if isinstance(given, str) else [repr(given)]
        wrong = [key for key in keys if not _IS_KEY(key)]
        needed = [key for key in keys if key == "space" or (len(key) == 1 and key.isalnum())]
        if wrong or needed or name not in self._keys:
            if name not in self._keys:
                cause = f"“{name}” is no command"
            else:
                cause = f"“{wrong[0]}” is no key" if wrong else f"“{needed[0]}” is for typing"
            tell(
                f"{locations.settings_file()}: {cause}, so that binding is ignored.", is_fault=True
            )
            return
        for other, held in self._keys.items():
            if "accept" not in (name, other):
                held[:] = [key for key in held if key not in keys]
        self._keys[name] = keys

    def keys(self, name: str) -> list[str]:
        return self._keys[name]

    def label(self, name: str) -> str:
        """The label of a command's first key. It is empty if the command has no key."""
        return next(map(key_label, self._keys.get(name, ())), "")

    def plain_label(self, name: str) -> str:
        """The way to a command with no chord and no function key, if the palette is not needed."""
        plain = (key for key in self._keys[name] if not re.match(r".+\+|f\d", key))
        digit = next((key for key, taken in CANDIDATE_DIGITS.items() if taken == name), "")
        letter = BY_NAME[name].letter or digit
        by_menu = f"{MENU_KEYS} {letter}".rstrip() if letter or name == "menu" else ""
        return next(map(key_label, plain), by_menu)

    def advice(self, name: str) -> str:
        """What a message tells the writer to press. Under Fewest keys it is never a chord."""
        usual = "" if self._settings.fewest_keys else self.label(name)
        if keys := usual or self.plain_label(name):
            return keys
        return f"{self.advice('palette')} and choose “{BY_NAME[name].title}”"

    def all_labels(self, name: str) -> str:
        """A command's first key and its plain one, or else its first two."""
        labels = [self.label(name), self.plain_label(name), *map(key_label, self._keys[name])]
        return ", ".join(list(dict.fromkeys(filter(None, labels)))[:2])

    def look_up(self, key: str, character: str | None = None) -> Binding:
        """Textual spells punctuation keys out, so they are also tried by their character."""
        by_character = character if character and "+" not in key else key
        return self._bindings.get(key) or self._bindings.get(by_character, _UNBOUND)
