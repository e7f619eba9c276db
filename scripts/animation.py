"""Joins screenshots into one SVG that shows them in turn."""

import re
from collections.abc import Sequence

_LAST_FRAME_STAYS = 6  # times as long as the others


def animate(pictures: Sequence[str], seconds_each: float) -> str:
    view = re.search(r'viewBox="[^"]+"', pictures[0]).group()
    steps = len(pictures) - 1 + _LAST_FRAME_STAYS
    frames = []
    for number, picture in enumerate(pictures):
        # Each frame covers the one before, so a viewer that cannot animate shows the last.
        timing = (
            f'<animate attributeName="visibility" values="hidden;visible" calcMode="discrete" '
            f'keyTimes="0;{number / steps:.4f}" dur="{steps * seconds_each:g}s" '
            'repeatCount="indefinite"/>'
        )
        frames.append(f"<g>{timing if number else ''}{picture}</g>")
    return f'<svg xmlns="http://www.w3.org/2000/svg" {view}>{"".join(frames)}</svg>\n'
