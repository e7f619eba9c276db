"""The training pipeline, from paragraphs to a finished model file."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ngram_tui.errors import SourceError
from ngram_tui.progress import Report, silent
from ngram_tui.storage.model.info import UNKNOWN, ModelInfo
from ngram_tui.storage.model.writer import writing_model
from ngram_tui.text.casing import LEAST_BIGRAM_SHARE
from ngram_tui.text.tokens import Tokeniser
from ngram_tui.trainer.options import TrainOptions
from ngram_tui.trainer.pipeline.method_weights import fit_weights
from ngram_tui.trainer.pipeline.scanning import scan
from ngram_tui.trainer.pipeline.source_stats import source_rows
from ngram_tui.trainer.pipeline.spill import Spill
from ngram_tui.trainer.pipeline.stream import unusual_spellings, write_stream
from ngram_tui.trainer.pipeline.tables import pruning, write_tables
from ngram_tui.trainer.pipeline.vocabulary import (
    build_vocabulary,
    spell_surfaces,
    word_rows,
    words_in_lines,
)
from ngram_tui.trainer.pipeline.word_traits import TOKENS_NEEDED, find_traits


def train(
    target: Path,
    names: Sequence[str],
    paragraphs: Iterable[tuple[int, list[str]]],
    options: TrainOptions,
    report: Report = silent,
) -> ModelInfo:
    """Train a model and write it to `target`.

    `paragraphs` gives batches of paragraphs, each with the index of its source in `names`.
    """
    tokeniser = Tokeniser(options.unit, options.punctuation, fold_case=options.unit == "words")
    with (
        writing_model(target) as writer,
        Spill(writer.path.parent) as surface_spill,
        Spill(writer.path.parent) as token_spill,
    ):
        scanned = scan(paragraphs, options, surface_spill)
        report("Listing words", None)
        surfaces = spell_surfaces(scanned.surfaces, tokeniser)
        words_in_line = words_in_lines(scanned, surfaces["is_word"].to_numpy())
        if not (surfaces.height if options.unit == "raw" else words_in_line.any()):
            raise SourceError(
                f"{', '.join(names[:3])}: no words to train on. Give a source that holds text"
                + (", or a larger --sample." if options.sample < 1 else ".")
            )
        listed = [UNKNOWN if options.blocks(name) else name for name in names]
        writer.add_sources(source_rows(listed, scanned, surfaces, words_in_line))
        slices, counted = scanned.held_out_draw.choose(words_in_line)
        for name, held_out in slices.items():
            writer.add_held_out(name, held_out)

        vocabulary = build_vocabulary(scanned, surfaces, counted, options)
        stream = write_stream(scanned, vocabulary, counted, options, token_spill)
        tokens = int(stream.counts.sum())
        info = ModelInfo(
            options.order,
            vocabulary.words.height,
            vocabulary.first_word,
            options.unit,
            options.punctuation,
            tokeniser.fold_case,
            build=options.build,
            language=vocabulary.language.code,
            plain=not options.blends,
            words=int(words_in_line[counted].sum()),
            prune=pruning(options, tokens),
        )
        writer.add_words(word_rows(vocabulary.words))
        spellings = unusual_spellings(stream, vocabulary, least_count=info.prune[-1] + 1)
        surface_spill.close()
        del scanned, surfaces, vocabulary

        classes = None
        if options.blends and tokens >= TOKENS_NEEDED:
            report("Finding word classes and topics", None)
            traits = find_traits(stream, info.first_word, options)
            writer.add_traits(traits.rows())
            classes = traits.classes
        write_tables(writer, info, stream, classes, options, report)
        if info.order > 1:
            writer.add_spellings(spellings, info, LEAST_BIGRAM_SHARE)
        writer.save_info(info)

        report("Fitting weights", None)
        fit_weights(writer.path, info)
        writer.save_info(info)
    return info
