"""Draws bars and axes with text characters."""

import math

_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: float, width: int) -> str:
    """Draw a share from 0 to 1. Any share above 0 gets at least a sliver."""
    whole, part = divmod(max(round(min(share, 1) * width * 8), share > 0), 8)
    return ("█" * whole + _EIGHTHS[part]).ljust(width)[: max(width, 0)]


def interval_bar(low: float, high: float, width: int) -> str:
    """Draw a bar that is solid up to a confidence interval, and shaded across it."""
    solid, whole = (round(min(each, 1) * width) for each in (low, high))
    return ("█" * solid + "▒" * (whole - solid)).ljust(width)


def round_ticks(highest: float, most: int = 6) -> list[float]:
    """Choose ticks from 0 to just past the highest value, 1, 2 or 5 times a power of ten apart."""
    least = max(highest, 1e-9) / (most - 1)
    power = 10 ** math.floor(math.log10(least))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= least)
    return [round(step * place, 12) for place in range(max(math.ceil(highest / step), 1) + 1)]


def axis(ticks: list[float], width: int) -> str:
    """Start each label where a bar of its value would end. The last label ends there instead."""
    line = ""
    for tick in ticks[:-1]:
        line = line.ljust(round(width * tick / ticks[-1])) + f"▏{tick:g}"
    last = f"{ticks[-1]:g}▕"
    return line.ljust(width - len(last))[: width - len(last)] + last
