"""Where the user's files live: the platform's folders, or all under $NGRAM_HOME."""

import os
from importlib.util import find_spec
from pathlib import Path

DEFAULT_MODEL = Path("corpus.db")
STANDARD_INPUT = "-"  # in place of a path


def real(path: Path) -> Path:
    """Like `Path.resolve`, but a loop of links is left for the next open to report."""
    return Path(os.path.realpath(path))


def expanded(path: str) -> Path:
    """Unlike `Path.expanduser`, this leaves an unknown "~name" as it is."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def _folder(kind: str) -> Path:
    if home := os.environ.get("NGRAM_HOME"):
        return expanded(home)
    import platformdirs

    folder: Path = getattr(platformdirs, f"user_{kind}_path")("ngram-tui", appauthor=False)
    return folder


def starter_model(language: str = "en") -> Path:
    return _folder("cache") / ("starter.db" if language == "en" else f"starter-{language}.db")


def starter_sentences(language: str) -> Path:
    return _folder("cache") / f"sentences-{language}.txt.gz"


def is_built_in(model: Path) -> bool:
    return model in (starter_model(), demo_model(), starter_model(model.stem.partition("-")[2]))


def demo_model() -> Path:
    return _folder("cache") / "demo.db"


def transformer() -> Path:
    return _folder("cache") / "transformer"


def voice() -> Path:
    """The Piper voice's network. Its description lies beside it, with `.json` added to the name."""
    return _folder("cache") / "voice" / "en_US-ljspeech-medium.onnx"


def downloads() -> Path:
    return _folder("cache") / "downloads"


def personal_model() -> Path:
    return _folder("data") / "personal.db"


def input_method_source() -> Path:
    """No file is here. It is the name under which the input method's lines are learned."""
    return _folder("data") / "input-method"


def talk_folder() -> Path:
    """Spoken lines are learned as if from files in this folder, one a day. It does not exist."""
    return real(_folder("data")) / "talk"


def recovery_folder() -> Path:
    return _folder("data") / "recovery"


def recipes() -> Path:
    return _folder("data") / "recipes"


def settings_file() -> Path:
    return _folder("config") / "settings.json"


def phrases_file() -> Path:
    return _folder("config") / "phrases.txt"


def chosen_model(given: Path | None) -> Path | None:
    """The model that an option or $NGRAM_MODEL names, or else ./corpus.db if it exists."""
    if given:
        return given
    if named := os.environ.get("NGRAM_MODEL"):
        return expanded(named)
    return DEFAULT_MODEL if DEFAULT_MODEL.exists() else None


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def package_file(package: str, *parts: str) -> Path:
    """A data file of an installed package, found without the cost of importing it."""
    spec = find_spec(package)
    assert spec and spec.origin, f"{package} is a dependency"
    return Path(spec.origin).parent.joinpath(*parts)
