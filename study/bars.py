"""Bars and axes in text."""

import math

_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: float, width: int) -> str:
    """Anything above nothing shows."""
    whole, part = divmod(max(round(min(share, 1) * width * 8), share > 0), 8)
    return ("█" * whole + _EIGHTHS[part]).ljust(width)[: max(width, 0)]


def interval_bar(low: float, high: float, width: int) -> str:
    """Solid up to the interval, and shaded across it."""
    solid, whole = (round(min(each, 1) * width) for each in (low, high))
    return ("█" * solid + "▒" * (whole - solid)).ljust(width)


def round_ticks(highest: float, most: int = 6) -> list[float]:
    """From 0 to just past the highest value, in steps of 1, 2 or 5 times a power of ten."""
    least = max(highest, 1e-9) / (most - 1)
    power = 10 ** math.floor(math.log10(least))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= least)
    return [round(step * place, 12) for place in range(max(math.ceil(highest / step), 1) + 1)]


def axis(ticks: list[float], width: int) -> str:
    """Each label begins where a bar of its value would end; the last ends there."""
    line = ""
    for tick in ticks[:-1]:
        line = line.ljust(round(width * tick / ticks[-1])) + f"▏{tick:g}"
    last = f"{ticks[-1]:g}▕"
    return line.ljust(width - len(last))[: width - len(last)] + last
