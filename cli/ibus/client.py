"""What IBus says about the field that has the focus, and what may be done there."""

import re
from dataclasses import dataclass

_PREEDIT, _FOCUS, _SURROUNDING_TEXT = 1, 1 << 3, 1 << 5  # capabilities
_FREE_FORM, _LETTERS, _TERMINAL = 0, 1, 10  # purposes
_SPELLCHECK, _PRIVATE, _HIDDEN = 1, 1 << 11, 1 << 12  # hints
# These may not report their text, but they keep us out of their fields for passwords.
_BROWSERS = re.compile(
    r"chrom(e|ium)|google-chrome|brave|msedge|opera\b|vivaldi|firefox|thunderbird", re.IGNORECASE
)
_LIBREOFFICE = "soffice"


@dataclass
class Client:
    name: str = ""  # such as "gtk3-im:gedit"; IBus sends it from version 1.5.27 on
    capabilities: int = 0
    purpose: int = _FREE_FORM
    hints: int = 0

    @property
    def is_field(self) -> bool:
        """GTK 3 may send other keys, even a hidden entry's, through a stand-in for a field."""
        return self.name != "fake" if self.name else self.capabilities != _FOCUS

    @property
    def is_terminal(self) -> bool:
        return self.purpose == _TERMINAL

    @property
    def is_for_prose(self) -> bool:
        """Passwords, PINs, numbers, addresses, names and any purpose of a later IBus are not."""
        is_secret = self.hints & (_PRIVATE | _HIDDEN)
        return self.is_field and self.purpose in (_FREE_FORM, _LETTERS, _TERMINAL) and not is_secret

    @property
    def program(self) -> str:
        return self.name.rpartition(":")[2]

    @property
    def is_browser(self) -> bool:
        return bool(_BROWSERS.match(self.program))

    @property
    def may_report_text(self) -> bool:
        return bool(self.capabilities & _SURROUNDING_TEXT)

    def can_delete(self, text: str) -> bool:
        """Whether the program deletes this text before the cursor rightly, if it reports text."""
        # WebKitGTK ignores a deletion. The only sign of it is that it asks for spell checking.
        if self.is_browser or self.hints & _SPELLCHECK:
            return False
        # LibreOffice counts within the sentence that it reports, and Qt counts an emoji as two.
        return (self.program != _LIBREOFFICE or " " not in text) and max(text) <= "\uffff"

    @property
    def drops_preedit(self) -> bool:
        """Whether a ghost may stand in the line, as it may in GTK's own fields.

        The programs that use GTK but draw their own text are those that delete wrongly.
        Qt keeps a preedit as text after a click, and a web page reads it as part of the field.
        """
        is_gtk = self.name.startswith(("gtk3-im:", "gtk4-im:")) and self.may_report_text
        return is_gtk and self.can_delete(" ") and bool(self.capabilities & _PREEDIT)
