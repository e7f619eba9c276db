"""Describes a model file, and says what to do next."""

import shlex
from contextlib import ExitStack, closing
from pathlib import Path

from ngram_tui.cli.running import say, say_table
from ngram_tui.predictor.methods.kneser_ney import estimate_discounts
from ngram_tui.predictor.models.languages import starter_language
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.models.starter import ensure_starter
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.text.language import ENGLISH


def describe(path: Path) -> None:
    with closing(Model(path)) as model:
        info, note = model.info, _starter_note(model)
        held_out = {
            name: sum(len(text.split()) for text in model.file.held_out(name))
            for name in ("tune", "test")
        }
    distinct = f"{info.vocabulary - info.first_word:,}"
    if info.stored:
        kind = "the starter model" if info.starter else "an imported ARPA model"
        contents = f"{kind}, {distinct} words"
    else:
        unit = "letters" if info.unit == "characters" else "words"
        contents = f"{info.words:,} {unit}, {distinct} distinct"
    say(f"{path}: {contents}, {path.stat().st_size / 1e6:,.1f} MB", "")
    rows = [
        [
            f"  {order}-grams",
            f"{info.rows[Pattern.ngram(order).name]:,}",
            f"counts up to {info.prune[order - 1]}" if info.prune and info.prune[order - 1] else "",
        ]
        for order in range(1, info.order + 1)
    ]
    say_table(["", "stored", "pruned" if any(info.prune) else ""], rows)
    say("")
    if any(held_out.values()):
        say(
            f"Held out: {held_out['tune']:,} words for tuning and {held_out['test']:,} for testing."
        )
    if not all(estimate_discounts(columns[-1]) for columns in info.counts_of_counts):
        say("There is too little text to estimate every discount, so fallbacks are used.")
    if note:
        say(note)
    quoted = shlex.quote(str(path))
    if not info.starter:
        say("A model reveals the text it was trained on, so it is made readable by its owner only.")
    say("", f"Write with it:      ngram-tui --model {quoted}")
    if info.starter:
        say(
            f"Train on your text: ngram-train {quoted} FILE_OR_FOLDER...",
            "Try every method:   ngram-train demo.db --demo",
        )


def _starter_note(model: Model) -> str:
    """Why suggestions will come from this model alone, or which other language joins it."""
    if model.info.stored:
        return ""
    if model.info.plain:
        return "The starter will not be blended in: by default, such a model is used alone."
    with ExitStack() as opened:
        code = starter_language(
            model, lambda: opened.enter_context(closing(Model(ensure_starter())))
        )
    if code:
        return (
            "" if code == ENGLISH.code else f"The {model.language.name} starter will be blended in."
        )
    if model.language is ENGLISH:
        return (
            "The starter will not be blended in, since this text does not look like English. "
            "To have one, write with --language CODE."
        )
    return (
        f"The starter will not be blended in: {model.language.name} needs "
        'the `languages` extra (pip install ".[languages]").'
    )
