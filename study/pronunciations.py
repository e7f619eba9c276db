"""Carnegie Mellon University's dictionary: which English words exist, and which sound the same."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress
from string import ascii_lowercase, ascii_uppercase, digits, punctuation

from ngram_tui.storage.files.locations import package_file


class Pronunciations:
    def __init__(self) -> None:
        listed = package_file("pocketsphinx", "model", "en-us", "cmudict-en-us.dict").read_bytes()
        # A line is "word S OW N D Z", or "word(2) ..." for another way to say it. Deleting the
        # other column's characters is several times quicker than splitting each line.
        self._words, self._sounds = (
            listed.translate(None, unwanted.encode()).splitlines()
            for unwanted in (
                f"{ascii_uppercase} (){digits}",
                ascii_lowercase + punctuation + digits,
            )
        )

    def among(self, words: Iterable[str]) -> set[str]:
        wanted = {word.encode() for word in words}
        return {word.decode() for word in wanted.intersection(self._words)} if wanted else set()

    def homophones(self, words: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Each of the words, with each other word that shares a pronunciation of it."""
        said_so = defaultdict(list)
        for at in _places(self._words, {word.encode() for word in words}):
            said_so[self._sounds[at]].append(self._words[at])
        for at in _places(self._sounds, set(said_so)):
            for word in said_so[self._sounds[at]]:
                if word != self._words[at]:
                    yield word.decode(), self._words[at].decode()


def _places(column: list[bytes], wanted: set[bytes]) -> Iterator[int]:
    return compress(range(len(column)), map(wanted.__contains__, column))
