"""The editor's settings, which last from one run to the next."""

import json
from dataclasses import asdict, dataclass

from ngram_tui.storage.files import locations
from ngram_tui.storage.files.atomic import replacing
from ngram_tui.storage.files.damage import set_aside


@dataclass
class Settings:
    theme: str = "ngram-dark"
    accept_key: str = "tab"
    suggestions: bool = True
    phrases: bool = True
    neural: bool = True
    panel: bool = True
    allow_profanity: bool = False
    model: str = ""
    method: str = ""
    told_of_learning: bool = False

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
        settings = cls()
        for name, default in asdict(settings).items():
            if isinstance(stored.get(name), type(default)) and "\0" not in str(stored[name]):
                setattr(settings, name, stored[name])
        return settings

    @staticmethod
    def store(**changes: str | bool) -> None:
        """Store only these, so that two editors do not undo each other's choices."""
        path = locations.settings_file()
        locations.make_private_folder(path.parent)
        with replacing(path) as scratch:
            scratch.write_text(json.dumps(asdict(Settings.load()) | changes, indent=2))
