"""The editor's settings, which last from one run to the next."""

import json
import shlex
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ngram_tui.storage.files import locations
from ngram_tui.storage.files.atomic import replacing
from ngram_tui.storage.files.damage import set_aside

_MOST_RECENT = 10


def _is_usable(value: object) -> bool:
    if isinstance(value, list):
        return all(isinstance(each, str) and _is_usable(each) for each in value)
    return "\0" not in str(value)


def with_recent(path: Path, recent: list[str]) -> list[str]:
    return list(dict.fromkeys([str(locations.real(path)), *recent]))[:_MOST_RECENT]


@dataclass
class Settings:
    theme: str = "ngram-dark"
    accept_key: str = "tab"
    suggestions: bool = True
    phrases: bool = True
    neural: bool = True
    fewest_keys: bool = False
    typing: str = "auto"  # which slips to expect
    keyboard: str = ""  # by default the language's usual layout
    mend: bool = False  # whether a finished sentence is mended by itself
    bounce: int = 0  # milliseconds, within which a key that repeats is ignored
    auto_space: bool = True
    strip: bool = True
    panel: bool = True
    allow_profanity: bool = False
    model: str = ""
    method: str = ""
    language: str = ""  # such as "de" or "en,de"; by default the model's
    languages: dict[str, str] = field(default_factory=dict)  # of documents, by path
    is_set_up: bool = False  # whether the writer has been through the set-up
    speech_command: list[str] = field(default_factory=list)  # by default, a voice is looked for
    told_of_learning: bool = False
    keys: dict[str, str] = field(default_factory=dict)  # by command, in place of its own
    recent_files: list[str] = field(default_factory=list)
    recent_models: list[str] = field(default_factory=list)

    @classmethod
    def load(cls) -> "Settings":
        """Whatever is missing or unusable keeps its default."""
        path, stored = locations.settings_file(), {}
        try:
            stored = dict(json.loads(path.read_bytes()))
        except OSError:
            pass
        except (ValueError, TypeError, RecursionError):
            set_aside(path, "The default settings hold.")
        return cls.of(stored)

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "Settings":
        settings = cls()
        if isinstance(command := stored.get("speech_command"), str):
            with suppress(ValueError):
                stored = stored | {"speech_command": shlex.split(command)}
        for name, default in asdict(settings).items():
            if isinstance(stored.get(name), type(default)) and _is_usable(stored[name]):
                setattr(settings, name, stored[name])
        return settings

    @staticmethod
    def store(**changes: object) -> None:
        """Store only these, so that two editors do not undo each other's choices."""
        path = locations.settings_file()
        locations.make_private_folder(path.parent)
        with replacing(path) as scratch:
            scratch.write_text(json.dumps(asdict(Settings.load()) | changes, indent=2))
