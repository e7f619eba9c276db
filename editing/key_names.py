"""Keys as people write them."""

ACCEPT_KEYS = ("tab", "right", "enter", "ctrl+@")
_NAMES = {"escape": "Esc", "ctrl+@": "Ctrl+Space"}


def key_label(key: str) -> str:
    return _NAMES.get(key) or "+".join(part.capitalize() for part in key.split("+"))
