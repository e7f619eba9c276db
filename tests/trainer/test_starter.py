import math
import random

import pytest
from pocketsphinx import NGramModel

from ngram_tui.text.tokens import split
from ngram_tui.trainer.starters.english import sphinx_model
from tests.helpers import words


def test_probabilities_are_those_of_pocketsphinx(open_predictor):
    theirs, ours = NGramModel.readfile(str(sphinx_model())), open_predictor(None, "stored")
    file, chooser = ours.model.file, random.Random(0)
    text = split("i think that we should talk about the weather before it starts to rain")
    rare = [
        file.word(chooser.randrange(file.info.first_word, file.info.vocabulary)).text
        for _ in range(30)
    ]
    rare = [word for word in rare if theirs.prob([word]) > -(10**6)]  # not the dictionary's own
    trigrams = [text[at : at + 3] for at in range(len(text) - 2)]
    trigrams += [chooser.choices(text + rare, k=3) for _ in range(300)]
    for trigram in trigrams:
        *history, id = map(file.id_of, trigram)
        found = math.log10(ours.method.ngrams.mixture(tuple(history)).score(id))
        assert found == pytest.approx(theirs.prob(trigram[::-1]) * math.log10(1.0001), abs=2e-4)


@pytest.mark.parametrize("method", ["stored", "blend"])
@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Thank you very mu", "much"),
        ("We flew to New ", "York"),
        ("in the United ", "States"),
        ("and so ", "I"),
    ],
)
def test_english(open_predictor, method, text, word):
    assert word in words(open_predictor(None, method).suggest(text, 2))


def test_spellings(open_predictor):
    find = open_predictor().model.file.find
    spelled = ["London", "Monday", "Americans", "I'm", "may", "waters"]
    assert [find(word.lower()).spelling for word in spelled] == spelled


@pytest.mark.parametrize("method", ["stored", "blend"])
def test_no_hesitation_or_stammer(open_predictor, method):
    predictor = open_predictor(None, method)
    assert not {"uh", "um"} & set(words(predictor.suggest("and u", 20)))
    assert "I" not in words(predictor.suggest("well I ", 5))


def test_profanity_is_hidden_unless_allowed(open_predictor):
    assert "fuck" not in words(open_predictor().suggest("what the fuc", 20))
    assert "fuck" in words(open_predictor(allow_profanity=True).suggest("what the fuc"))
    assert "gay" in words(open_predictor().suggest("lesbian and ga"))


def test_long_words_of_the_dictionary_complete(open_predictor):
    assert "physiotherapist" in words(open_predictor().suggest("my physiot"))
