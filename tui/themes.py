"""The colour schemes."""

from textual.theme import Theme

DARK = Theme(
    "ngram-dark",
    primary="#7aa2f7",
    secondary="#bb9af7",
    accent="#7dcfff",
    success="#9ece6a",
    warning="#e0af68",
    error="#f7768e",
    foreground="#dde2f2",
    background="#16181f",
    surface="#1d202b",
    panel="#272b3a",
)
LIGHT = Theme(
    "ngram-light",
    primary="#2e5cb8",
    secondary="#7847bd",
    accent="#0f6f94",
    success="#3a7320",
    warning="#9a5b00",
    error="#b3263f",
    foreground="#20232c",
    background="#fcfaf5",
    surface="#f2eee4",
    panel="#e4dfd1",
    dark=False,
)
CONTRAST = Theme(
    "ngram-contrast",
    primary="#ffff00",
    secondary="#00ffff",
    accent="#00ffff",
    success="#00ff00",
    warning="#ffb000",
    error="#ff8080",
    foreground="#ffffff",
    background="#000000",
    surface="#000000",
    panel="#262626",
)
THEMES = {"Dark": DARK, "Light": LIGHT, "High contrast": CONTRAST}
