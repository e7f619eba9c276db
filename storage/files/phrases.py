"""The writer's phrases for talking: a text file of `# Group` lines, each above its phrases."""

from ngram_tui.errors import BinaryFileError, EncodingError, SourceError
from ngram_tui.storage.files import locations, text_file
from ngram_tui.storage.files.atomic import replacing

Groups = dict[str, list[str]]
_UNNAMED = "Phrases"


def parse(text: str) -> Groups:
    groups: Groups = {}
    name = _UNNAMED
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("#"):
            name = line.lstrip("# \t") or _UNNAMED
        else:
            groups.setdefault(name, []).append(line)
    return groups


def as_text(groups: Groups) -> str:
    return "\n".join("\n".join([f"# {name}", *phrases, ""]) for name, phrases in groups.items())


def load() -> Groups | None:
    """None if the writer has no phrases of their own."""
    path = locations.phrases_file()
    try:
        return parse(text_file.load(path)[1]) if path.exists() else None
    except (EncodingError, BinaryFileError) as error:
        # These errors advise --encoding, which does not apply to this file.
        raise SourceError(f"{path}: is not text in UTF-8. Save it as UTF-8.") from error


def store(groups: Groups) -> None:
    path = locations.phrases_file()
    locations.make_private_folder(path.parent)
    with replacing(path) as scratch:
        scratch.write_text(as_text(groups), "utf-8")
