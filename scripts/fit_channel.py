"""Fits the noisy channel's weights, by Viterbi training on pairs of typed and meant words.

    python -m scripts.fit_channel CORPORA

CORPORA is a folder with `swiftkey-tune.txt`, `mending/children-tune.tsv` and
`mending/learners-words.tsv`. The styles for tremor and shorthand are fitted on simulated typists.
"""

import json
import math
import random
import sys
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from benchmarks import mend, roughen
from ngram_tui.predictor.spelling.alphabet import (
    END,
    ENGLISH_LETTERS,
    ENGLISH_SIZE,
    FIRST_LETTER,
    PHONES,
    Alphabet,
)
from ngram_tui.predictor.spelling.channel import PHONE_ROWS, WEIGHTS, Channel, Style, kinds_of_slip
from ngram_tui.predictor.spelling.pronunciations import pronunciations
from ngram_tui.text.keyboards import LAYOUTS
from scripts import provenance

ALPHABET, KEYBOARD = Alphabet([]), LAYOUTS["qwerty"].split()
KINDS = kinds_of_slip(ALPHABET, KEYBOARD)
_TEXTS = "swiftkey-tune.txt", "mending/learners-words.tsv", "mending/children-tune.tsv"
_ROUNDS, _SIMULATED_WORDS = 4, 6000
_CHILD_WEIGHT = 6  # there are far fewer of their misspellings than of the learners'
_RIGHT_SPELLING_WEIGHT = 0.5  # in learning how sounds are spelled
_LIFT_PRIOR = 3  # slips that are supposed in each cell, beside those seen
_MISSPELLING_SHARE = 0.03  # real people with a tremor also misspell, which simulated ones do not
# These are not counted: they were chosen by the word errors that are left in tuning text.
_CHOSEN_FIELDS = """rough homophone lost_space added_space doubt_of_known doubt_of_unknown
    doubt_without_context""".split()
_CHOSEN = {
    "careful": (0.01, 0.01, 1e-4, 2e-3, 0.5, 1, 4),
    "spelling": (0.15, 0.06, 2e-3, 0.1, 2, 6, 0.4),
    "tremor": (1, 0.003, 1e-3, 1e-3, 0.5, 1, 1),
    "shorthand": (1, 0.003, 1e-4, 1e-4, 1, 1, 1),
}


def symbols(word):
    return ALPHABET.rows([word])[0, :-1].tolist()


def lost_after(form, place):
    """The row of the table `lost` for one symbol of a form, as `alignment.Forms` chooses it."""
    before = form[place - 1] if place else 0
    return END if place == len(form) - 1 and before not in (0, form[place]) else before


def best_events(channel, typed, form):
    """The log probability of the likeliest alignment, and its events as (table, cell)."""
    best = {(0, 0): (0.0, ())}
    for at in range(len(typed) + 1):
        for place in range(len(form) + 1):
            if (at, place) not in best:
                continue
            letters, meant, moves = typed[at : at + 2], form[place : place + 2], []
            if letters:
                moves.append((1, 0, "stray", (typed[at - 1] if at else 0, letters[0])))
            if meant:
                moves.append((0, 1, "lost", (lost_after(form, place), meant[0])))
            if letters and meant:
                moves.append((1, 1, "typed_as", (meant[0], letters[0])))
            if len(letters) == 2 and meant and meant[0] < FIRST_LETTER:
                moves.append((2, 1, "typed_as_two", (meant[0], *letters)))
            if len(letters) == 2 and meant == letters[::-1]:
                moves.append((2, 2, "swap", ()))
            score, events = best[at, place]
            for read, passed, table, cell in moves:
                step = getattr(channel, table).item(cell) if cell else math.log(channel.style.swap)
                reached = at + read, place + passed
                if score + step > best.get(reached, (-math.inf,))[0]:
                    best[reached] = score + step, (*events, (table, cell))
    return best.get((len(typed), len(form)), (-math.inf, ()))


class Tally:
    """How often each cell of each table was used, and how often it could have been."""

    def __init__(self):
        square = ENGLISH_SIZE, ENGLISH_SIZE
        self.used = {name: np.zeros(square) for name in KINDS}
        self.used |= {"typed_as_two": np.zeros((ENGLISH_SIZE, *square)), "swap": np.zeros(())}
        self.possible = {name: np.zeros(square) for name in KINDS}
        self.words = 0

    def add(self, typed, form, events, weight):
        self.words += weight
        for table, cell in events:
            self.used[table][cell] += weight
        for place, symbol in enumerate(form):
            self.possible["typed_as"][symbol] += weight
            self.possible["lost"][lost_after(form, place), symbol] += weight
        for symbol in (0, *typed):
            self.possible["stray"][symbol] += weight

    def weights(self, style):
        """A cell's uses are shared among the kinds of slip that lead to it."""
        old, new = style._asdict(), {}
        for table, kinds in KINDS.items():
            total = sum(old[name] * cells for name, cells in kinds.items()) + 1e-30
            for name, cells in kinds.items():
                used = (self.used[table] * old[name] * cells / total).sum()
                new[name] = (used + 0.1) / ((self.possible[table] * cells).sum() + 10)
        return new | {"swap": (self.used["swap"] + 0.1) / self.possible["lost"].sum()}

    def lifts(self, style):
        found = {}
        for table, kinds in KINDS.items():
            rates = sum(getattr(style, name) * cells for name, cells in kinds.items())
            expected = rates * self.possible[table]
            lift = (self.used[table] + _LIFT_PRIOR) / (expected + _LIFT_PRIOR)
            found[f"{table}_lift"] = np.where(rates > 0, lift, 1)
        return found

    def spellings_of_sounds(self):
        is_letter = np.arange(ENGLISH_SIZE) >= FIRST_LETTER
        totals = self.possible["typed_as"][PHONE_ROWS, :1] + 1
        lost, possible = self.used["lost"][:, PHONE_ROWS], self.possible["lost"][:, PHONE_ROWS]
        usually_lost = (lost.sum(axis=0) + 0.1) / totals.T
        two = self.used["typed_as_two"][PHONE_ROWS]
        return {
            "typed_as": (self.used["typed_as"][PHONE_ROWS] + 0.02 * is_letter) / totals,
            "typed_as_two": two * (two > 1.5) / totals[:, :, None],
            "lost": (lost + 10 * usually_lost) / (possible + 10),
        }


def first_guess_at_sounds():
    """A sound is likelier to be spelled with a letter of its own name, and a vowel with a vowel."""
    one = np.zeros((len(PHONES), ENGLISH_SIZE))
    for row, phone in enumerate(PHONES):
        for column, letter in enumerate(ENGLISH_LETTERS, FIRST_LETTER):
            is_alike = (phone[0] in "AEIOU") == (letter in "aeiouy")
            one[row, column] = 0.5 if letter == phone[0].lower() else 0.03 if is_alike else 0.001
    two = np.maximum(one[:, :, None], one[:, None, :]) * np.sqrt(one[:, :, None] * one[:, None, :])
    return {
        "typed_as": one,
        "typed_as_two": two / 4,
        "lost": np.full((ENGLISH_SIZE, len(PHONES)), 0.005),
    }


def sounds_of(words):
    words = sorted(words)
    owners, rows = pronunciations({word: number for number, word in enumerate(words)})
    found = defaultdict(list)
    for owner, row in zip(owners.tolist(), rows.tolist(), strict=True):
        found[words[owner]].append(row[1 : row.index(END)])
    return found


def fit(pairs, right_words=()):
    """A style for (typed, meant) pairs. Given rightly spelled words too, it also fits sounds."""
    style = Style(**dict.fromkeys(Style._fields, 0.02))._replace(by_ear=0.3, misspells=False)
    english = first_guess_at_sounds() if right_words else None
    sounds = sounds_of({*right_words, *(meant for _, meant in pairs)}) if right_words else {}
    for _ in range(_ROUNDS):
        channel = Channel(style, ALPHABET, KEYBOARD, english)
        by_letter, by_ear, heard = Tally(), Tally(), 0
        for word in right_words:
            for form in sounds[word][:1]:
                events = best_events(channel, symbols(word), form)[1]
                by_ear.add(symbols(word), form, events, _RIGHT_SPELLING_WEIGHT)
        for (typed, meant), weight in pairs.items():
            letters, forms = symbols(typed), [symbols(meant), *sounds.get(meant, ())]
            scores, events = zip(*(best_events(channel, letters, f) for f in forms), strict=True)
            shares = np.exp(np.array(scores) - max(scores))
            shares[1:] *= style.by_ear
            shares *= weight / shares.sum()
            heard += shares[1:].sum()
            for place, share in enumerate(shares):
                (by_ear if place else by_letter).add(letters, forms[place], events[place], share)
        style = style._replace(**by_letter.weights(style), by_ear=heard / by_letter.words)
        if right_words:
            style = style._replace(misspells=True)
            english = by_ear.spellings_of_sounds() | by_letter.lifts(style)
    return style, english


def is_plain(word):
    return set(word) <= set(ENGLISH_LETTERS)


def misspellings(path, weight):
    found = Counter()
    for line in path.read_text("utf-8").splitlines():
        typed, meant = map(mend.words, line.split("\t"))
        for tag, a, b, c, d in SequenceMatcher(None, typed, meant, False).get_opcodes():
            if tag == "replace" and b - a == d - c:
                for pair in zip(typed[a:b], meant[c:d], strict=True):
                    # One writer's habit says little about other writers, however often it comes.
                    found[pair] += weight / (1 + found[pair] / weight) * is_plain("".join(pair))
    return +found


def main(corpora):
    words = [*filter(is_plain, mend.words((corpora / "swiftkey-tune.txt").read_text("utf-8")))]
    pairs = misspellings(corpora / "mending" / "learners-words.tsv", 1)
    pairs += misspellings(corpora / "mending" / "children-tune.tsv", _CHILD_WEIGHT)
    spelling, english = fit(pairs, [word for word, _ in Counter(words).most_common(5000)])
    rows = {"careful": spelling._asdict(), "spelling": spelling._asdict()}
    for name in ("tremor", "shorthand"):
        dice = random.Random(1)
        some = dice.sample(words, _SIMULATED_WORDS)
        style, _ = fit(Counter((roughen.typed(word, name, dice), word) for word in some))
        rows[name] = {
            field: max(weight, _MISSPELLING_SHARE * getattr(spelling, field))
            for field, weight in style._asdict().items()
        }
    for name, row in rows.items():
        row |= zip(_CHOSEN_FIELDS, _CHOSEN[name], strict=True)
        row |= {field: float(f"{weight:.3g}") for field, weight in row.items()}
        row["misspells"] = name in ("careful", "spelling")
    (WEIGHTS / "styles.json").write_text(json.dumps(rows, indent=1) + "\n")
    tables = {name: table.astype(np.float32) for name, table in english.items()}
    np.savez_compressed(WEIGHTS / "english.npz", **tables)
    facts = {
        "script": "scripts.fit_channel",
        "fitted with it": "styles.json",
        "also fitted on": "CMU's pronouncing dictionary.",
    }
    provenance.record(WEIGHTS / "english.npz", corpora, _TEXTS, **facts)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
