"""The phrases of talk mode in a backup. Each group gains those that it lacks."""

from typing import Any

from ngram_tui.predictor.backup.part import Part, checked
from ngram_tui.predictor.personal.ledger import Ledger
from ngram_tui.storage.files import phrases


class Phrases(Part[phrases.Groups]):
    name, noun = "phrases", "phrase group"

    def dump(self, ledger: Ledger) -> dict[str, Any]:
        return phrases.load() or {}

    def parse(self, dumped: Any) -> phrases.Groups:
        groups = {
            checked(name, str): [checked(each, str) for each in checked(held, list)]
            for name, held in checked(dumped, dict).items()
        }
        if phrases.parse(phrases.as_text(groups)) != groups:
            raise ValueError("a group or a phrase that is not one line of text")
        return groups

    def merge(self, content: phrases.Groups, ledger: Ledger, notes: list[str]) -> int:
        own = phrases.load() or {}
        merged = own | {
            name: list(dict.fromkeys([*own.get(name, []), *held])) for name, held in content.items()
        }
        if changed := sum(merged[name] != own.get(name) for name in merged):
            phrases.store(merged)
        return changed
