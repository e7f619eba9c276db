"""A model file together with its way of reading text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from string import ascii_lowercase

from ngram_tui.storage.model.file import ModelFile
from ngram_tui.storage.model.info import START_ID
from ngram_tui.storage.model.schema import LOG_OFFSET, LOG_SCALE
from ngram_tui.storage.model.word_cache import Word
from ngram_tui.text.casing import LEAST_BIGRAM_SHARE, capitalised, follows_capital
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.language import ENGLISH, JUDGED_WORDS, Language, identify, language_of
from ngram_tui.text.letters import lower, prefix_speller
from ngram_tui.text.tokens import NUMBER, Tokeniser

History = tuple[int, ...]  # ids, oldest first

LONGEST_HISTORY = 20
_COMMON = 1e-3  # about the 150 commonest words
_USUAL_SHARE = 0.5
_NAMED_LETTERS = frozenset(letter + ending for letter in ascii_lowercase for ending in (".", ".'s"))
_SPELLED_LETTERS = {letter + ending for letter in ascii_lowercase for ending in ("", "'s")}
_MOST_ACCENTED = 6
_WORTH_ACCENTS = 0.1  # an accented word needs this share of the best plain completion's frequency


class Model:
    def __init__(self, path: Path) -> None:
        self.file = ModelFile(path)
        self.info = self.file.info
        self.size = self.info.vocabulary - 1  # the start marker is never predicted
        self.language = language_of(self.info.language) if self.info.language else self._identify()
        self.tokeniser = self._tokeniser()
        self._beginnings = prefix_speller(self.file.begun)
        self.accented = lru_cache(4096)(self._accented)
        self.commonest_with = lru_cache(4096)(self._find_commonest)

    def _tokeniser(self) -> Tokeniser:
        info, find = self.info, self.file.find
        is_imported = info.stored and not info.starter
        # Version 0.1.0, which recorded no language, counted "l'eau" as one word.
        is_cut_otherwise = info.stored or (self.language.elides and not info.language)
        return Tokeniser(
            info.unit,
            info.punctuation,
            info.fold_case,
            self.language,
            keeps_numbers=is_imported and not find(NUMBER),
            knows=find if is_cut_otherwise and info.unit == "words" else None,
        )

    def _identify(self) -> Language:
        return identify({lower(word.text): self.frequency(word) for word in self.commonest_words()})

    def commonest_words(self) -> list[Word]:
        return self._find_commonest("", JUDGED_WORDS)

    def _find_commonest(self, prefix: str, limit: int = _MOST_ACCENTED) -> list[Word]:
        best = self.file.unigrams.best(0, self.file.starting_with(prefix), limit)
        return list(map(self.file.word, best.ids.tolist()))

    def _accented(self, prefix: str) -> list[Word]:
        """Common words that begin with these letters, but for accents that were not typed."""
        starts = [start for start in self._beginnings(prefix) if start != prefix]
        if not starts or self.info.unit != "words":
            return []
        least = _WORTH_ACCENTS * max(map(self.frequency, self.commonest_with(prefix)), default=0)
        found = {word for start in starts for word in self.commonest_with(start)}
        ranked = sorted(found, key=lambda word: (-word.value, word.id))[:_MOST_ACCENTED]
        return [word for word in ranked if self.frequency(word) > least]

    def has_beginning(self, prefix: str) -> bool:
        """Whether some word may begin with these letters, given the right capitals or accents."""
        return bool(
            self.file.starting_with(prefix) or not self.info.fold_case or self.accented(prefix)
        )

    def frequency_of(self, text: str) -> float:
        return self.frequency(word) if (word := self.file.find(text)) else 0

    def frequency_of_beginning(self, prefix: str) -> float:
        """How often a word begins so, estimated from the commonest words that do."""
        return sum(map(self.frequency, self.commonest_with(prefix)))

    def close(self) -> None:
        self.file.close()

    def history(self, before: Sequence[str], length: int) -> History:
        if not length:
            return ()
        return tuple(map(self.file.id_of, self.tokeniser.history(before, length)))

    def events(self, paragraph: str) -> Iterator[tuple[History, int]]:
        """Each token of a paragraph that the model predicts, after its history."""
        history: History = ()
        for id in map(self.file.id_of, self.tokeniser.paragraph(paragraph)):
            if id == START_ID:
                history = ()
            else:
                yield history, id
            history = (*history[1 - LONGEST_HISTORY :], id)

    def frequency(self, word: Word) -> float:
        if self.info.stored:
            return float(10 ** (word.value / LOG_SCALE - LOG_OFFSET))
        return word.value / self.file.unigrams.totals[0]

    def is_common(self, word: Word) -> bool:
        return self.frequency(word) > _COMMON

    def disfluent(self, before: Sequence[str]) -> frozenset[str]:
        """What not to offer here: in the starter's speech, people hesitate, stammer and spell."""
        if not self.info.starter:
            return frozenset()
        unwanted = _NAMED_LETTERS | self.language.hesitations | {self.tokeniser.fold(before[-1])}
        if before[-1] == ".":  # it has no punctuation, so to it "p.m." is still being spelled out
            unwanted |= _SPELLED_LETTERS - self.language.one_letter_words
        return unwanted

    def spelling(self, word: Word, cursor: Cursor) -> str:
        """The word's usual spelling, or the one that it takes after the previous word."""
        # A typed letter settles the case, unless the word may be a noun that must have a capital.
        if cursor.typed and not self.language.capitalises_nouns:
            return word.spelling
        before = cursor.before
        previous = self.file.find(self.tokeniser.fold(before[-1]))
        after_capital = follows_capital(cursor) and not cursor.typed
        if previous and (unusual := self.file.spelling_after(previous.id, word.id)):
            spelling, share = unusual
            if share > _USUAL_SHARE or (after_capital and share >= LEAST_BIGRAM_SHARE):
                return spelling
        # A stored model knows no bigram's case, but an everyday word with a capital begins a name.
        begins_name = after_capital and previous and previous.spelling.islower()
        if (
            self.info.starter
            and self.language is ENGLISH
            and begins_name
            and not self.is_common(word)
        ):
            return capitalised(word.spelling)
        return word.spelling
