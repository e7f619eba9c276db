"""The text of a PDF, with its lines joined again and without its running heads."""

import re
import unicodedata
from collections import Counter
from contextlib import closing

import pypdfium2

from ngram_tui.errors import UnreadableError
from ngram_tui.text.paragraphs import Wrapping
from ngram_tui.text.sources.document import SourceDocument

_HYPHEN = "\ufffe"  # PDFium's mark for a hyphen that ends a line
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# TeX's older fonts draw an accent as a character of its own, before the letter.
_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303"}
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([aeiouıAEIOU]|(?<=˜)n)")
_BROKEN_WORD = re.compile(rf"(?<![\w-])([\w-]++){_HYPHEN} ?([\w-]+)")
# A note's number after a sentence, and the dots that lead to a page's number in the contents.
_FURNITURE = re.compile(r"(?<=[^\W\d]{3}[.,])\d{1,3}(?!\S)|(?: ?\.){5,} *\w*")
_MARGIN_LINES = 2
_UNSPACED = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff])")


def _pages(document: SourceDocument) -> list[str]:
    try:
        with closing(pypdfium2.PdfDocument(document.data())) as pdf:
            texts = []
            for page in pdf:
                with closing(page):
                    texts.append(page.get_textpage().get_text_range())
            return texts
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            message = f"{document.name}: it has a password. Save a copy without one."
            raise UnreadableError(message, "locked") from error
        raise


def _lines(page: str) -> list[str]:
    page = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), page)
    page = _FURNITURE.sub("", page)
    page = _LOOSE_ACCENT.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], page)
    page = re.sub(rf"[{_HYPHEN}\x02]|(?<=\w)[-\xad\u2010] ?(?=[\r\n]|\Z)", f"{_HYPHEN}\n", page)
    return [" ".join(line.split()) for line in page.splitlines() if line.strip()]


def _without_margins(pages: list[list[str]]) -> list[list[str]]:
    """A page's number is left out, as is a line that tops or ends page after page."""

    def margins(lines: list[str]) -> dict[int, tuple[int, str]]:
        places = range(-_MARGIN_LINES, _MARGIN_LINES) if len(lines) > 2 * _MARGIN_LINES else (0, -1)
        return {at % len(lines): (at, re.sub(r"\d+", "0", lines[at])) for at in places}

    repeats = Counter(shape for lines in pages for shape in margins(lines).values())
    least = max(2, min(len(pages), 3), len(pages) // 50)
    kept = []
    for lines in pages:
        running = {
            at
            for at, (place, shape) in margins(lines).items()
            if (shape == "0" and place in (0, -1))
            or (repeats[place, shape] >= least and not shape.endswith((".", "!", "?")))
        }
        kept.append([line for at, line in enumerate(lines) if at not in running])
    return kept


def _joined(pages: list[list[str]]) -> str:
    """Join the pages' lines into a text that has one paragraph on each line."""
    parts, last = [], ""
    for lines in pages:
        wrapping = Wrapping.of(lines, is_wrapped=True)
        for line in lines:
            goes_on = last.endswith(_HYPHEN) or (line[0].islower() and last[-1:] not in ".!?")
            parts += [" " if goes_on or wrapping.joins(last, line) else "\n", line]
            last = line
    return _UNSPACED.sub("", "".join(parts))


def _mended(text: str) -> str:
    """A hyphen at a line's end stays where the word has it elsewhere, or is plainly a compound."""
    words = Counter(re.findall(r"[\w-]+", text.lower()))

    def mend(broken: re.Match[str]) -> str:
        head, tail = broken.groups()
        whole, compound = head + tail, f"{head}-{tail}"
        lead = words[compound.lower()] - words[whole.lower()]
        is_compound = not whole.isalpha() or (tail[0].isupper() and not whole.isupper())
        return compound if lead > 0 or (lead == 0 and is_compound) else whole

    return _BROKEN_WORD.sub(mend, text).replace(_HYPHEN, "-")


def read(document: SourceDocument) -> list[str]:
    with document.parsing("a PDF"):
        pages = [_lines(page) for page in _pages(document)]
    if not any(pages):
        raise UnreadableError(
            f"{document.name}: this PDF holds no text. If it is a scan, run OCR on it first.",
            "without text",
        )
    for number, lines in enumerate(pages, 1):
        if not lines:
            document.skipped.add("without text", f"{document.name} page {number}")
    return _mended(_joined(_without_margins(list(filter(None, pages))))).split("\n")
