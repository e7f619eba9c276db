"""How English words sound, by Carnegie Mellon University's pronouncing dictionary."""

from collections.abc import Mapping
from itertools import repeat
from string import ascii_uppercase, digits

import numpy as np

from ngram_tui.arrays import Ints
from ngram_tui.predictor.spelling.alphabet import BY_EAR, END, FIRST_PHONE, PHONES, as_rows
from ngram_tui.storage.files.locations import package_file


def pronunciations(numbers: Mapping[str, int]) -> tuple[Ints, Ints]:
    """For each way to say one of some words: the word's number, and a row of its sounds."""
    listed = package_file("pocketsphinx", "model", "en-us", "cmudict-en-us.dict").read_bytes()
    # A line is "word S OW N D Z", or "word(2) ..." for another way to say it. Taking each column
    # out of the whole file is several times quicker than splitting each line.
    words = listed.translate(None, f"{ascii_uppercase} (){digits}".encode()).decode().splitlines()
    owners = np.fromiter(map(numbers.get, words, repeat(-1)), np.int32, len(words))
    data = np.frombuffer(listed + b"\0\0", np.uint8)
    marks = np.flatnonzero(data <= ord(" "))[:-2]
    symbols = np.zeros((128, 128), np.uint8)
    for symbol, phone in enumerate(PHONES, FIRST_PHONE):
        symbols[ord(phone[0]), list((phone[1:] or " \n").encode())] = symbol
    sounds = np.where(data[marks] == ord("\n"), END, symbols[data[marks + 1], data[marks + 2]])
    return owners[owners >= 0], np.insert(as_rows(sounds)[owners >= 0], 0, BY_EAR, axis=1)
