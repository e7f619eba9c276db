"""Has the transformer read again each sentence that the n-grams leave in doubt."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

from ngram_tui.errors import NeuralError
from ngram_tui.predictor.neural.transformer import BEFORE_ALL
from ngram_tui.predictor.neural.tree import TokenTree
from ngram_tui.predictor.spelling.context_model import ContextModel
from ngram_tui.predictor.spelling.decoder import Decoded, decode
from ngram_tui.predictor.spelling.lattice import Reading
from ngram_tui.predictor.spelling.speller import Speller
from ngram_tui.predictor.spelling.transformer_pruner import Arc, TransformerPruner
from ngram_tui.text.tokens import normalise

# A sentence is in doubt if some change comes within so many natural logarithms of winning.
_NEAR = 3.0
_LONGEST_CONTEXT = 400  # characters that the transformer reads before a sentence

Write = Callable[[Decoded, int, Reading], str]  # from the place of its last token, a reading's text


def reread(
    text: str,
    sentences: list[Decoded],
    model: ContextModel,
    speller: Speller,
    tree: TokenTree,
    write: Write,
) -> Iterator[Decoded]:
    """Each sentence is read after the ones before it, as they have been mended."""
    nearly = decode(model, [each.lattice for each in sentences], bonus=_NEAR)
    done = len(text[: sentences[0].sentence.tokens[0].start].rstrip())
    before = _context(text[:done])
    for decoded, near in zip(sentences, nearly, strict=True):
        texts = _texts(text, decoded, done, write)
        if any(each.is_change for each in near) and (pieces := tree.pieces):
            words = [each.words[0] for each in chain(*texts)]
            shown = chain.from_iterable(each.values() for each in texts)
            logs = speller.log_frequencies(words).tolist()
            arcs = list(map(Arc, shown, logs, map(model.knows, words)))
            start = tree.after(pieces.encode(BEFORE_ALL + normalise(before)))
            with suppress(NeuralError):  # the n-grams' reading stands
                [readings] = decode(
                    model, [decoded.lattice], TransformerPruner(tree, pieces, start, arcs)
                )
                decoded = decoded._replace(readings=readings)
        before = _context(before + "".join(texts[last][each] for _, last, each in decoded.steps()))
        done = decoded.sentence.tokens[-1].end
        yield decoded


def _texts(text: str, decoded: Decoded, done: int, write: Write) -> list[dict[Reading, str]]:
    """Each reading as the transformer should see it, with the blank that comes before it."""
    tokens = decoded.sentence.tokens
    ends = [done, *(token.end for token in tokens)]
    gaps = [text[end : token.start] for end, token in zip(ends, tokens, strict=False)]
    gaps = ["\n" if "\n" in gap and not at else " " * bool(gap) for at, gap in enumerate(gaps)]
    return [
        {
            each: normalise(gaps[last + 1 - each.span] + write(decoded, last, each))
            for each in readings
        }
        for last, readings in enumerate(decoded.lattice)
    ]


def _context(text: str) -> str:
    """The end of a text. Its start moves in long steps, since each move means reading it again."""
    step = _LONGEST_CONTEXT // 2
    start = max(len(text) - step, 0) // step * step
    return text[start:].partition(" ")[2] if start else text
