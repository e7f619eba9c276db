"""Other languages: their starters, two at once, and models trained on them."""

from benchmarks import peer_commands
from benchmarks.bench import Missing
from benchmarks.typed import HEADINGS, SERVE, accuracy

_WORDS = 3000
_NAMES = {"de": "German", "fi": "Finnish", "ru": "Russian", "hi": "Hindi"}
_STARTERS = {"de": ("de", "en,de", "en"), "fi": ("fi",), "ru": ("ru",), "en": ("en", "en,de")}
_ONBOARD = {"de": "de_DE", "ru": "ru_RU"}


def _split(bench, code):
    """Split a language's text into nine tenths for training and the last tenth for testing."""
    if not (path := bench.corpora / "languages" / f"{code}.txt").exists():
        raise Missing("other languages need `CORPORA=`, with its `languages` folder.")
    lines = path.read_text("utf-8").split("\n")
    cut = len(lines) - len(lines) // 10
    parts = {"train": lines[:cut], "test": lines[cut:]}
    return [bench.text(f"{code}-{name}.txt", "\n".join(part)) for name, part in parts.items()]


def _starters(bench, code, name, text):
    for codes in _STARTERS.get(code, ()):
        command = [*SERVE, "--language", codes]
        yield f"{name}, `--language {codes}`", *accuracy(bench, text, command, _WORDS)


def _with_sentences(bench, text):
    if not (export := bench.corpora / "languages" / "deu_sentences.tsv.bz2").exists():
        raise Missing(
            "German with sentences needs `languages/deu_sentences.tsv.bz2` in `CORPORA=`."
        )
    with bench.using_home(bench.new_home()):
        bench.run("ngram-model", "language", "install", "de", "--from", export)
        return accuracy(bench, text, [*SERVE, "--language", "de"], _WORDS)


def each_language(bench):
    yield "Text and predictor", *HEADINGS
    yield from _starters(bench, "en", "English", bench.test_text)
    for code, name in _NAMES.items():
        with bench.optional():
            source, text = _split(bench, code)
            yield from _starters(bench, code, name, text)
            if code == "de":
                with bench.optional():
                    yield f"{name}, with sentences", *_with_sentences(bench, text)
            command = [*SERVE, "--model", bench.model(code, source)]
            yield f"{name}, trained", *accuracy(bench, text, command, _WORDS)
            if code in _ONBOARD:
                command = peer_commands.onboard(bench, _ONBOARD[code])
                yield f"{name}, Onboard as shipped", *accuracy(bench, text, command, _WORDS)
