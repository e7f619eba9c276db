"""Keys saved in conversation, and the presses that bring a learned sentence back."""

import json
import random
import statistics
import sys
import time

from benchmarks.bench import BIN, ROOT, Missing
from ngram_tui.predictor import Document, Predictor
from ngram_tui.predictor.personal.learning import learn_whole
from ngram_tui.predictor.personal.passages import passages_of
from ngram_tui.predictor.personal.sentences import folded, long_words, sentences_of
from ngram_tui.text.tokens import whole_words

_SLOTS = 5


def replies(bench):
    yield "Model", "Dialogues", "Keys saved"
    if not (path := bench.corpora / "dialogues" / "test.tsv").exists():
        raise Missing("dialogues/test.tsv is not among the corpora.")
    count = bench.size(100, 2)

    def saved():
        script = sys.executable, ROOT / "benchmarks" / "talk.py", path, "--dialogues", count
        return json.loads(bench.run(*script, "--", BIN / "ngram-model", "serve").output)["saved"]

    yield "starter", count, f"{saved():.1f}%"
    with bench.optional(), bench.with_transformer():
        yield "starter and the transformer", count, f"{saved():.1f}%"


def _presses(predictor, sentence, typed):
    """Letters until the sentence is on show, and one to take it. None if it never is."""
    for size in range(1, len(typed) + 1):
        if sentence in (each.word for each in predictor.suggest(typed[:size], _SLOTS, True)):
            return size + 1
    return None


def recall_figures(predictor, sentences):
    """A simulated writer asks by the opening, or by the rarest word and else by the opening."""
    by_opening, by_word = [], []
    for sentence in sentences:
        if not all(map(predictor.packs[0].filter.is_visible, whole_words(sentence))):
            continue  # a sentence with profanity is never offered
        rarest = min(long_words(folded(sentence)), key=predictor.model.frequency_of, default="")
        opening = _presses(predictor, sentence, sentence.lower()) or len(sentence)
        by_opening.append(opening)
        # If the word fails, its letters are wasted, and so is a press to delete it.
        by_word.append(_presses(predictor, sentence, rarest) or len(rarest) + 1 + opening)
    best = list(map(min, by_opening, by_word))
    return [f"{statistics.mean(each):.1f}" for each in (by_opening, by_word, best)]


def key_time(predictor, text, wants_several):
    """The mean processor time of a key, in milliseconds, with the offer that the editor makes."""
    document, began = Document(), time.process_time()
    for character in text:
        query = predictor.query(document, document.replace(document.end, document.end, character))
        predictor.suggest_for(query, _SLOTS, wants_phrase=True, wants_several=wants_several)
    return (time.process_time() - began) / len(text) * 1000


def recall(bench):
    yield (
        "Learned",
        "Presses by opening",
        "By rarest word",
        "By the better",
        "Key, words alone",
        "Key, with sentences",
    )
    lines = bench.test_text.read_text("utf-8").split("\n")
    found = list(dict.fromkeys(each for text in passages_of(lines) for each in sentences_of(text)))
    learned = found[: bench.size(2000, 50)]
    asked = random.Random(0).sample(learned, bench.size(300, 5))
    much = bench.train_text.read_text("utf-8")[: bench.size(11_500_000, 20_000)].split("\n")
    words = sum(len(line.split()) for line in much)
    for name, more in (f"{len(learned):,} sentences", []), (f"and {words:,} words", much):
        with bench.using_home(bench.new_home()):
            learn_whole({"earlier": more, "sentences": learned})
            times = []
            for wants_several in True, False:  # so that warm caches do not flatter the sentences
                with Predictor() as predictor:
                    list(predictor.warm_up())
                    times.insert(0, key_time(predictor, bench.prose(3000), wants_several))
            with Predictor() as predictor:
                yield name, *recall_figures(predictor, asked), *(f"{each:.2f} ms" for each in times)
