"""What the talk screen shows: the conversation, the phrases, and its two bars."""

from collections.abc import Iterator

from ngram_tui.editing.menu import Menu
from ngram_tui.editing.offers.offer import Offer
from ngram_tui.editing.talk.conversation import Conversation
from ngram_tui.printable import printable
from ngram_tui.tui import bars
from ngram_tui.tui.editor.view import Editor, Row
from ngram_tui.tui.lines import Line, Lines, button, fitted, width_of
from ngram_tui.tui.status_bar import BarContent

BOARD_KEY = "board key "  # with a letter or a digit after it, this names a click on the phrases
_BOARD_ROWS = 5


class Speakers(Lines):
    """The margin that says whose each line is."""

    def show(self, labels: list[Line]) -> None:
        if labels != self.lines:
            self.lines = labels
            self.refresh()


class ConversationView(Editor):
    """The editor's view. Lines that were said are set apart from the one being typed."""

    def __init__(self, talk: Conversation) -> None:
        super().__init__(talk)
        self._talk, self.speakers = talk, Speakers("speakers")

    def _lay_out(self, offer: Offer) -> None:
        """While the phrases have the digits, the strip is not shown."""
        super()._lay_out(Offer() if self._talk.board.is_open else offer)

    def _draw_row(self, row: Row, has_cursor: bool) -> Line:
        drawn, talk = super()._draw_row(row, has_cursor), self._talk
        if row.line < len(talk.history):
            look = "accent" if talk.history[row.line].is_theirs else "muted"
            return [(text, look) for text, _ in drawn]
        if not (talk.line or talk.buffer.is_blank):
            drawn.append((self._hint(), "muted"))
        return drawn

    def _hint(self) -> str:
        return "Type what they said." if self._talk.is_theirs else "Type, and Enter says it."

    def _tips(self) -> list[Line]:
        return []

    def draw(self) -> list[Line]:
        lines = super().draw()
        self.speakers.show(self._labels())
        return lines

    def _labels(self) -> list[Line]:
        """For each row on screen, who speaks there, if a turn begins on it."""
        whose = [*(turn.is_theirs for turn in self._talk.history), self._talk.is_theirs]
        labels: list[Line] = [[(" You", "muted")], [("Them", "accent")]]
        rows = zip(range(self.size.height), self._rows_from(self._top_row(), 1), strict=False)
        return [
            [] if row.start or row.line >= len(whose) else labels[whose[row.line]]
            for _, row in rows
        ]


class BoardView(Lines):
    def __init__(self, talk: Conversation) -> None:
        super().__init__("board")
        self._talk = talk

    def draw(self) -> Iterator[Line]:
        board = self._talk.board
        if self._talk.line.strip():
            return
        key, word = ("key", "plain") if board.is_open else ("faint", "muted")
        yield self._groups(key)
        columns = -(-len(board.group.phrases) // _BOARD_ROWS)
        room = max(self.size.width // columns, 4)
        numbered = list(enumerate(board.group.phrases, 1))
        for row in range(_BOARD_ROWS):
            yield [
                piece
                for number, phrase in numbered[row::_BOARD_ROWS]
                for piece in button(
                    f"{BOARD_KEY}{number}", [(f" {number} ", key), (fitted(phrase, room - 3), word)]
                )
            ]
        if board.is_built_in:
            yield [(" A language model wrote these phrases. You can edit them.", "faint")]

    def _groups(self, key: str) -> Line:
        """The groups' names, from as far back as leaves the present one in sight."""
        board = self._talk.board
        names: list[Line] = [
            button(
                BOARD_KEY + group.key,
                [
                    (f" {group.key} ", key),
                    (f"{printable(group.name)} ", "marked" if group is board.group else "muted"),
                ],
            )
            for group in board.groups
        ]
        widths = list(map(width_of, names))
        fitting = (
            at for at in range(board.place) if sum(widths[at : board.place + 1]) <= self.size.width
        )
        return [piece for name in names[next(fitting, board.place) :] for piece in name]


def header(talk: Conversation) -> BarContent:
    left: Line = [("Talk", "strong")]
    speaker = talk.writing.speaker
    if talk.writing.draft.is_private:
        left += [("  ", "plain"), (" PRIVATE ", "warn cursor")]
    if speaker.is_speaking:
        left.append(("  speaking…", "good"))
    elif speaker.fault:
        left.append(("  no sound", "warn"))
    pack = talk.offers.pack
    return [left], [(f"{pack.language.name} · ", "muted"), (pack.method.label, "accent")]


def footer(talk: Conversation, menu: Menu) -> BarContent:
    if menu.is_open or menu.repeated:
        return bars.footer(talk, menu)[0], []
    again = "say_again", "↑", "stop" if talk.writing.speaker.is_speaking else "again"
    if talk.board.is_open:
        hints = [("", "1-9", "phrase"), ("", "a letter", "group"), ("", "↑", "back")]
    elif talk.line.strip():
        enter = "add their words" if talk.is_theirs else "say"
        hints = [("new_line", "Enter", enter), ("", "1-9", "take"), again]
    else:
        whose = "their_words", "←", "your words" if talk.is_theirs else "their words"
        hints = [("open_phrases", "↓", "phrases"), again, ("show_large", "→", "large"), whose]
    return [bars.hint(*each) for each in [*hints, ("menu", "Esc Esc", "menu")]], []
