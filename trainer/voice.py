"""Fetches the Piper voice from its publisher."""

import shutil
from importlib.util import find_spec

from ngram_tui.errors import SpeechError
from ngram_tui.progress import Report
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.atomic import replacing_folder
from ngram_tui.trainer import hub

_REPOSITORY = "rhasspy/piper-voices"
_NETWORK = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
PIN = hub.Pin(
    "787e2bde51f316fdd6727dbe37b765f37c766413",
    {
        f"{_NETWORK}.json": "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
        _NETWORK: "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    },
)


def require_packages() -> None:
    if not (find_spec("piper") and find_spec("huggingface_hub")):
        raise SpeechError(
            'The voice needs Piper. In the project\'s folder, run `pip install ".[voice]"`.'
        )


def install(report: Report) -> None:
    """Whatever was installed stays unless this succeeds."""
    require_packages()
    target = locations.voice().parent
    with hub.explaining("The voice cannot be installed"):
        locations.make_private_folder(target.parent)
        with replacing_folder(target) as folder:
            hub.download(_REPOSITORY, PIN, folder / "download", report)
            for name in PIN.sha256:
                shutil.move(folder / "download" / name, folder)
            shutil.rmtree(folder / "download")


def remove() -> None:
    shutil.rmtree(locations.voice().parent)
