"""Samples text from a model."""

import random
from collections.abc import Callable
from itertools import takewhile

import numpy as np

from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.progress import Report, silent
from ngram_tui.storage.model.info import END_ID, START
from ngram_tui.text import casing
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.letters import LONGEST_WORD
from ngram_tui.text.tokens import SPACE, is_unspaced, is_word

_CHOICES = 200  # each token is drawn from this many of the likeliest
_NO_SPACE_BEFORE, _NO_SPACE_AFTER = frozenset(".,;:!?…)]\"'%-/"), frozenset("“‘([$#-/")


def _joined(text: str, before: str, token: str, unit: str) -> str:
    """Add a token to the text, with a space before it where one belongs."""
    if unit == "characters":
        return text + token.replace(SPACE, " ")
    is_tight = is_unspaced(token) or is_unspaced(before) or text[-1:] in ("", " ", "\n")
    if unit == "words":
        is_tight |= token in _NO_SPACE_BEFORE or before in _NO_SPACE_AFTER
        token = {"“": '"', "‘": "'"}.get(token, token)
    return text + ("" if is_tight else " ") + token


def _unwanted_end(text: str, allowed: Callable[[str], bool]) -> str:
    """Return the text's last word if it is not allowed, or else an empty string."""
    word = "".join(takewhile(str.isalpha, reversed(text[-LONGEST_WORD:])))[::-1]
    return word if word and not allowed(word) else ""


def generate(
    method: NgramMethod,
    prompt: str,
    length: int,
    temperature: float,
    seed: int | None,
    allowed: Callable[[str], bool],
    report: Report = silent,
) -> str:
    """Return the prompt and `length` more tokens. Temperature 0 always takes the likeliest."""
    model, chooser = method.model, random.Random(seed)
    file, unit = model.file, model.info.unit
    text, before = prompt, [START, *model.tokeniser.split(prompt)]

    refused: set[int] = set()  # first letters that led a character model to an unwanted word

    def is_printable(id: int) -> bool:
        token = file.word(id).text
        if id == END_ID:
            return before[-1] != START
        is_placeholder = len(token) > 1 and token.startswith("<")
        return not is_placeholder and (
            id not in refused if unit == "characters" else allowed(token)
        )

    for done in range(length):
        if done % 200 == 199:
            report("Sampling", done / length)
        mixture = method.mixture(model.history(before, method.history_length))
        if not (best := mixture.best(range(model.info.vocabulary), _CHOICES, is_printable)):
            break
        ids, scores = zip(*best, strict=True)
        weights = (np.array(scores) / scores[0]) ** (1 / max(temperature, 1e-9))
        id = chooser.choices(ids, weights.tolist())[0] if temperature else ids[0]
        if unit == "characters" and not is_word(file.word(id).text):
            if word := _unwanted_end(text[len(prompt) :], allowed):
                text, before = text[: -len(word)], before[: -len(word)] or [START]
                refused.add(file.id_of(word[0]))
                continue
            if text[-1:].isalpha():
                refused.clear()
        if id == END_ID:
            text += "\n" if model.info.punctuation else ". "
            before = [START]
            continue
        token = file.word(id).text
        if model.info.fold_case:
            cursor = Cursor(tuple(before[-8:]), "", "", model.language)
            token = casing.placed(model.spelling(file.word(id), cursor), cursor)
        text = _joined(text, before[-1], token, unit)
        before.append(token)
    if unit == "characters":
        text = text.removesuffix(_unwanted_end(text[len(prompt) :], allowed))
    return text.rstrip()
