"""What each source adds to the blend, when they are added one by one as in the panel."""

from collections import Counter

import numpy as np

from benchmarks.score import documents_of
from ngram_tui.predictor import Document, Predictor
from ngram_tui.study.typist import WordTyping, places
from ngram_tui.text.tokens import is_word


def _offers(predictor, document, text):
    """The best three words after each source is added, under that source's name."""
    document.set_text(text)
    blend, query = predictor.method, predictor.query(document, document.end)
    texts = [each for each in blend.propose(query, is_word) if each != query.cursor.prefix]
    if not texts:
        return {}
    evidence = blend.gather(texts, query)
    best = np.argsort(-blend.ranker.stages(evidence)[:, : len(texts)])[:, :3]
    return dict(zip(evidence.consulted, np.array(texts)[best].tolist(), strict=True))


def _figures(predictor, documents, words):
    document, top3, saved = Document(), Counter(), Counter()
    names, typed = list(_offers(predictor, document, "the ")), list(places(documents, words))
    for place in typed:
        typings = {name: WordTyping(place) for name in names}
        while waiting := [name for name in names if not typings[name].is_done]:
            offers = _offers(predictor, document, typings[waiting[0]].question()[0])
            for name in waiting:
                typings[name].see(offers.get(name, []))
        for name, typing in typings.items():
            result = typing.result([])
            top3[name] += result.rank is not None
            saved[name] += result.saved1
    keys = sum(place.keys for place in typed)
    return {
        name: (f"{100 * top3[name] / len(typed):.1f}", f"{100 * saved[name] / keys:.1f}")
        for name in names
    }


def one_by_one(bench):
    yield "Added", "Test text: top3", "saved1", "Long document: top3", "saved1"
    texts = (bench.test_text, False), (bench.corpora / "one-writer-past.txt", True)
    with Predictor(bench.model("swiftkey")) as predictor:
        short, long = (
            _figures(predictor, documents_of(*each), bench.size(5000, 30)) for each in texts
        )
    for name in short:
        yield name, *short[name], *long[name]
