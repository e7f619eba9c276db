"""Makes the engine known to IBus at every login, for this user alone.

IBus reads the descriptions of engines from one folder of the system, or from those named in
$IBUS_COMPONENT_PATH. So there are two files: a description, and a setting of that variable.
"""

import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import platformdirs

from ngram_tui.cli.ibus import wire
from ngram_tui.storage.files.atomic import replacing

VARIABLE, _SYSTEM_FOLDER = "IBUS_COMPONENT_PATH", "/usr/share/ibus/component"


def component_file() -> Path:
    return platformdirs.user_data_path("ibus") / "component" / "ngram-tui.xml"


def environment_file() -> Path:
    return platformdirs.user_config_path("environment.d") / "60-ngram-tui.conf"


def setting() -> str:
    """A line that both systemd and a shell read. It keeps the folders that IBus already has."""
    ours = re.sub(r'(["\\$`])', r"\\\1", str(component_file().parent))
    return f'{VARIABLE}="{ours}:${{{VARIABLE}:-{_SYSTEM_FOLDER}}}"'


def _element(tag: str, fields: dict[str, str]) -> ElementTree.Element:
    element = ElementTree.Element(tag)
    for name, value in fields.items():
        ElementTree.SubElement(element, name).text = value
    return element


def install(command: list[str]) -> None:
    component = _element("component", wire.COMPONENT | {"exec": shlex.join(command)})
    ElementTree.SubElement(component, "engines").append(_element("engine", wire.ENGINE))
    ElementTree.indent(component)
    description = ElementTree.tostring(component, "unicode")
    for path, content in ((component_file(), description), (environment_file(), setting())):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch:
            scratch.write_text(f"{content}\n", "utf-8")


def remove() -> list[Path]:
    """Return the files that were there."""
    found = [path for path in (component_file(), environment_file()) if path.exists()]
    for path in found:
        path.unlink()
    return found
