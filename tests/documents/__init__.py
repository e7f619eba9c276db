"""Sample files, and ways to make more.

pandoc made `essay.*` from `essay.md`. LibreOffice made `rich.*` and the PDFs.
"""

import io
import zipfile
from pathlib import Path

from ngram_tui.text.sources.options import ReadOptions
from ngram_tui.text.sources.reader import Reader

SAMPLES = Path(__file__).parent
PROSE = [
    "It was late in the year when we came to the house on the hill, and the wind had already "
    "taken most of the leaves. Nobody had lived there for a long time, though the garden showed "
    "that somebody had once cared a great deal for it.",
    "We carried our boxes in through the kitchen, because the front door would not open, and sat "
    "down on the floor to eat what was left of the bread.",
]


def write(name, data):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def read_with_summary(*sources, **options):
    reader = Reader(list(map(str, sources)), ReadOptions(**options), lambda *_: None)
    return [each for _, batch in reader.paragraphs() for each in batch], reader.summary()
