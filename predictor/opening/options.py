"""What one writer has chosen."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    model: Path | None = None  # None stands for the starter
    method: str | None = None  # by default, the first that suits the model
    order: int | None = None  # by default, the method's usual one
    language: str = ""  # such as "de" or "en,de"; by default the model's
    starter: bool = True  # whether the blend adds the starter to a trained model
    personal: bool = True  # forgotten words stay hidden either way
    neural: bool = True  # whether the blend uses the transformer, if one is installed
    allow_profanity: bool = False
    typing: str = "auto"  # what slips to expect: careful, spelling, tremor or shorthand
    keyboard: str = ""  # a layout's name or its rows; by default the language's usual one
    laplace_k: float = 1
