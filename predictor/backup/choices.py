"""Settings in a backup. One that has been changed from its default here stays as it is."""

import os
from dataclasses import asdict
from typing import Any

from ngram_tui.predictor.backup.part import Part, checked
from ngram_tui.predictor.personal.ledger import Ledger
from ngram_tui.storage.files.settings import Settings

# A file from elsewhere must not make the editor run a program.
_NEVER_RESTORED = ("speech_command",)


def _changed(settings: Settings) -> dict[str, Any]:
    defaults = asdict(Settings())
    return {name: value for name, value in asdict(settings).items() if value != defaults[name]}


class ChangedSettings(Part[dict[str, Any]]):
    name, noun = "settings", "setting"

    def dump(self, ledger: Ledger) -> dict[str, Any]:
        return _changed(Settings.load())

    def parse(self, dumped: Any) -> dict[str, Any]:
        return _changed(Settings.of(checked(dumped, dict)))

    def merge(self, content: dict[str, Any], ledger: Ledger, notes: list[str]) -> int:
        own, new = _changed(Settings.load()), {}
        for name, value in content.items():
            if isinstance(value, dict):
                value = value | own.get(name, {})
            elif name in own:
                continue
            if name in _NEVER_RESTORED:
                notes.append(f"The setting {name} names a program, so it was left for you to set.")
            elif name == "model" and not os.path.isfile(value):  # noqa: PTH113
                notes.append(f"The model {value} is not here, so it was not chosen.")
            elif value != own.get(name):
                new[name] = value
        if new:
            Settings.store(**new)
        return len(new)
