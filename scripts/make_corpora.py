"""Makes the files for fitting and testing from the public archives.

    python -m scripts.make_corpora CORPORA --swiftkey Coursera-SwiftKey.zip --novel NOVEL.txt
        --russian ru_taiga-*.conllu --hindi hi_pud-*.conllu

Each archive is optional, and only its own files are written. The same archives always give the
same files. "Data" in docs/figures.md states the rule, and says where the archives come from.
"""

import argparse
import gzip
import hashlib
import io
import re
import sys
import zipfile
from itertools import islice
from pathlib import Path

# For each language of the SwiftKey archive: the files to fill, in turn, and their numbers of lines.
SWIFTKEY = {
    "en_US": {
        "swiftkey-test.txt": 6_300,
        "swiftkey-tune.txt": 6_400,
        "swiftkey-train.txt.gz": 624_000,
    },
    "de_DE": {"languages/de.txt": 38_000},
    "fi_FI": {"languages/fi.txt": 14_000},
}
TREEBANKS = {"russian": ("languages/ru.txt", 6_600), "hindi": ("languages/hi.txt", 1_000)}
_KINDS = ("blogs", "news", "twitter")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f]")
_SENTENCE = "# text = "  # the comment in which a CoNLL-U file gives a sentence as it was written


def _cleaned(lines):
    """Control characters become spaces, runs of spaces become one, and blank lines go."""
    return filter(None, (" ".join(_CONTROLS.sub(" ", line).split()) for line in lines))


def _digest(line):
    return hashlib.sha256(line.encode()).digest()


def first_by_hash(lines, count):
    """The distinct lines with the lowest SHA-256, in that order: a shuffle that needs no seed."""
    kept = set()
    for line in lines:
        kept.add(line)
        if len(kept) > 2 * count:  # so that the whole archive is never in memory
            kept = set(sorted(kept, key=_digest)[:count])
    return sorted(kept, key=_digest)[:count]


def _swiftkey_lines(archive, locale):
    members = {Path(name).name: name for name in archive.namelist()}
    for wanted in (f"{locale}.{kind}.txt" for kind in _KINDS):
        if wanted not in members:
            raise ValueError(f"it has no {wanted}")
        with io.TextIOWrapper(archive.open(members[wanted]), "utf-8-sig", "replace") as file:
            yield from _cleaned(file)


def from_swiftkey(path):
    files = {}
    with zipfile.ZipFile(path) as archive:
        for locale, sizes in SWIFTKEY.items():
            needed = sum(sizes.values())
            lines = first_by_hash(_swiftkey_lines(archive, locale), needed)
            if len(lines) < needed:
                raise ValueError(f"it has {len(lines):,} lines of {locale}, not {needed:,}")
            rest = iter(lines)
            files |= {name: list(islice(rest, size)) for name, size in sizes.items()}
    return files


def from_novel(path):
    """The story alone, with a paragraph on each line, and split after four fifths of them."""
    lines = list(_cleaned(path.read_text("utf-8-sig").split("\n")))
    if "Chapter 1" not in lines:
        raise ValueError('it has no line that says "Chapter 1"')
    lines = lines[lines.index("Chapter 1") :]
    ends = (place for place, line in enumerate(lines) if line.lower().startswith("afterword"))
    story = lines[: next(ends, None)]
    cut = len(story) * 4 // 5
    return {"one-writer-past.txt": story[:cut], "one-writer-next.txt": story[cut:]}


def from_treebank(paths, name, count):
    sentences = (
        line.removeprefix(_SENTENCE)
        for path in paths
        for line in path.read_text("utf-8-sig").split("\n")
        if line.startswith(_SENTENCE)
    )
    if not (lines := first_by_hash(_cleaned(sentences), count)):
        raise ValueError("no sentence in the CoNLL-U format was found")
    return {name: lines}


def _write(path, lines):
    data = "".join(f"{line}\n" for line in lines).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)


def main(command_line=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder to write into")
    parser.add_argument("--swiftkey", type=Path, help="Coursera-SwiftKey.zip")
    parser.add_argument("--novel", type=Path, help="the plain text of Little Brother")
    for language in TREEBANKS:
        parser.add_argument(f"--{language}", type=Path, nargs="+", help="its .conllu files")
    given = vars(parser.parse_args(command_line))
    corpora, files = given.pop("corpora"), {}
    if not any(given.values()):
        parser.error("give at least one archive")
    for option in filter(given.get, given):
        try:
            if option in TREEBANKS:
                files |= from_treebank(given[option], *TREEBANKS[option])
            else:
                files |= (from_novel if option == "novel" else from_swiftkey)(given[option])
        except (OSError, ValueError, zipfile.BadZipFile) as error:
            sys.exit(f"--{option}: {error}. Nothing was written.")
    for name, lines in files.items():
        _write(corpora / name, lines)
        print(f"{name}: {len(lines):,} lines, {sum(len(line.split()) for line in lines):,} words")


if __name__ == "__main__":
    main()
