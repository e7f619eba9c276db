"""What is said in SubRip, WebVTT and SubStation subtitles, as whole sentences."""

import html
import re
from collections.abc import Iterator

import pysubs2

from ngram_tui.text.marks import SENTENCE_ENDS
from ngram_tui.text.sources.document import SourceDocument

_CUE = re.compile(r"(?m)^.*-->.*(?:\n.+)*")
_TIMING = re.compile(r"(?m)^ *[\d:,.]* *-->")
_NO_TAG = re.compile(r"<(?![^<>\n]*>)")
_UNSPOKEN = re.compile(r"<\d[\d:.]*>|\[[^\[\]]*\]|\([^a-z()]*\)|[♪♫]")  # timings and sounds
_NEW_SPEAKER = re.compile(r"(?:[-–—]|>>) *|[A-Z][A-Z ]+: +")
_ENDS = (*SENTENCE_ENDS, '"', "”")
_PAUSE = 3000  # milliseconds, after which even an unfinished sentence is over


def read(document: SourceDocument) -> Iterator[str]:
    text = document.text().lstrip()
    timings = len(_TIMING.findall(text))
    kind = "ass" if "[Events]" in text else "vtt" if text.startswith("WEBVTT") else "srt"
    if kind == "vtt":  # pysubs2 would take notes and the names of cues for speech
        text = "\n\n".join(_CUE.findall(text))
    text = _NO_TAG.sub("&lt;", text)
    with document.parsing("subtitles"):
        subtitles = pysubs2.SSAFile.from_string(text, kind)
    if len(subtitles) < timings:
        document.read_in_part("the times of a cue cannot be read")
    said: list[str] = []
    ended = 0
    for cue in sorted(subtitles.get_text_events(), key=lambda cue: cue.start):
        spoken = _UNSPOKEN.sub("", html.unescape(cue.plaintext))
        for place, line in enumerate(filter(None, map(str.strip, spoken.split("\n")))):
            speaker = _NEW_SPEAKER.match(line)
            line = " ".join(line[speaker.end() if speaker else 0 :].split())
            # Automatic captions roll: each cue opens with the line that the last one closed with.
            if not place and kind == "vtt" and said[-1:] == [line] and cue.start <= ended:
                continue
            is_over = (
                said and not place and (said[-1].endswith(_ENDS) or cue.start > ended + _PAUSE)
            )
            if speaker or is_over:
                yield " ".join(said)
                said = []
            said.append(line)
        ended = cue.end
    yield " ".join(said)
