"""One thing that the user named: a path, a URL or standard input, with how to read it."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from ngram_tui.storage.files.locations import STANDARD_INPUT, real
from ngram_tui.text.sources.options import ReadOptions


@dataclass(frozen=True)
class TextSource:
    path: str  # for a URL, the folder of its download
    name: str  # this is stored in the model, so it shows neither a folder nor a URL's token
    options: ReadOptions
    is_download: bool = False
    url: str = field(default="", repr=False)  # never stored

    @classmethod
    def of(cls, given: str, options: ReadOptions) -> Self:
        plain = given.encode(errors="replace").decode()
        if given.lower().startswith(("http://", "https://")):
            from ngram_tui.text.sources.download import folder_of

            host, _, path = re.split("[?#;]", plain)[0].partition("://")[2].partition("/")
            name = Path(path).name if Path(path).suffix else host.rpartition("@")[2]
            return cls(str(folder_of(given)), name, options, True, given)
        name = (
            "standard input"
            if given == STANDARD_INPUT
            else Path(plain).name or real(Path(plain)).name
        )
        return cls(given, name, options)
