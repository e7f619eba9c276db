"""A one-line bar with a left and a right side: the header and the footer."""

from collections.abc import Callable

from ngram_tui.tui.lines import Line, Lines, width_of

BarContent = tuple[list[Line], Line]  # the left side's items, most needed first, and the right side


class StatusBar(Lines):
    def __init__(self, id: str, content: Callable[[int], BarContent]) -> None:
        super().__init__(id)
        self._content = content

    def draw(self) -> list[Line]:
        items, right = self._content(self.size.width)
        room, left = self.size.width - width_of(right), items[0].copy()
        for item in items[1:]:
            if width_of(left + item) <= room:
                left += item
        return [[*left, (" " * (room - width_of(left)), "plain"), *right]]
