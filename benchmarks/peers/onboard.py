"""Onboard's trigrams, with the case rules of its word bar. Its `pypredict` must be importable."""

import pypredict

from benchmarks.peers.protocol import main, serve, training_lines, typed_word

_OPTIONS = pypredict.LanguageModel


def _load(path=None):
    model = pypredict.DynamicModel(3)
    if path:
        model.load(str(path))
    model.smoothing = "abs-disc"
    return model


def train(path, text):
    model = _load()
    for line in training_lines(text):
        model.learn_tokens(["<s>", *pypredict.tokenize_text(line)[0]])
    model.save(str(path))


def run(path, backoff):
    model = _load(path)

    def predict(text, k):
        line = text.rpartition("\n")[2][-300:]
        context = pypredict.tokenize_context("<s> " + line)[0]
        prefix = context[-1]
        is_capitalised = prefix[:1].isupper() and context[-2] == "<s>"
        if is_capitalised:
            case = _OPTIONS.CASE_INSENSITIVE
        elif prefix[:1].isupper():
            case = _OPTIONS.IGNORE_NON_CAPITALIZED
        else:
            case = _OPTIONS.CASE_INSENSITIVE_SMART
        options = case | _OPTIONS.ACCENT_INSENSITIVE_SMART
        if backoff:  # this option also lifts the rule of "only words seen after this one"
            options |= _OPTIONS.INCLUDE_CONTROL_WORDS
        skip = max(0, len(prefix) - len(typed_word(line)))  # Onboard's words span hyphens
        for word, _ in model.predictp(context, k * 8, options=options):
            if not word.startswith("<"):
                yield (word[0].upper() + word[1:] if is_capitalised else word)[skip:]

    serve(predict)


if __name__ == "__main__":
    main(__doc__, train, run, backoff="guess where Onboard stays silent")
