"""Fetches a URL into the cache, once."""

import hashlib
import http.client
import re
import urllib.request
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from ngram_tui.errors import SourceError, reason
from ngram_tui.progress import Report
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.atomic import SUFFIX, remove_abandoned, replacing

_PATIENCE = 30  # seconds of silence
_SUFFIXES = {"text/html": ".html", "application/zip": ".zip", "text/csv": ".csv"}


def download(url: str, report: Report) -> Path:
    folder = locations.downloads() / hashlib.sha256(url.encode()).hexdigest()[:16]
    if cached := next(folder.glob("[!.]*"), None):
        return cached
    try:
        name = re.sub(r"[^\w.-]", "_", PurePosixPath(urlsplit(url).path).name).lstrip(".")
        with urllib.request.urlopen(url, timeout=_PATIENCE) as response:
            if "." not in name:
                name = (name or "index") + _SUFFIXES.get(response.headers.get_content_type(), "")
            locations.make_private_folder(folder)
            remove_abandoned(locations.downloads(), f"*/.*{SUFFIX}")
            size = int(response.headers.get("Content-Length", 0))
            with replacing(folder / name[-100:]) as scratch, scratch.open("wb") as file:
                while block := response.read(1 << 18):
                    file.write(block)
                    report(f"Downloading {name}", file.tell() / size if size else None)
                if file.tell() < size:
                    raise OSError(f"the transfer broke off at {file.tell():,} of {size:,} bytes")
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise SourceError(
            f"{url}: cannot download ({reason(error)}). Check the address, and try again."
        ) from error
    return folder / name[-100:]
