"""Stage 1: paragraphs in, surface ids out. Each distinct surface gets one arbitrary id."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from ngram_tui.arrays import Ints, Mask
from ngram_tui.text import secrets
from ngram_tui.text.tokens import ELISION, SURFACES, VOWELS
from ngram_tui.trainer.options import TrainOptions
from ngram_tui.trainer.pipeline.held_out import HeldOutDraw, random_draws
from ngram_tui.trainer.pipeline.parallel import ordered_map
from ngram_tui.trainer.pipeline.spill import Spill

_BATCH_CHARACTERS = 1_500_000


@dataclass
class Chunk:
    """A run of paragraphs."""

    lines: slice
    surfaces: Ints
    sizes: Ints  # tokens in each paragraph

    def only(self, wanted: Mask) -> "Chunk":
        """The wanted paragraphs of this chunk. `wanted` has an entry for each in the corpus."""
        wanted = wanted[self.lines]
        return Chunk(self.lines, self.surfaces[np.repeat(wanted, self.sizes)], self.sizes[wanted])


@dataclass
class Scan:
    spill: Spill
    surfaces: pl.Series
    sizes: list[Ints]
    source_of_line: Ints
    held_out_draw: HeldOutDraw

    def chunks(self) -> Iterator[Chunk]:
        start = 0
        for surfaces, sizes in zip(self.spill, self.sizes, strict=True):
            yield Chunk(slice(start, start + len(sizes)), surfaces, sizes)
            start += len(sizes)


def _batches(
    paragraphs: Iterable[tuple[int, list[str]]], options: TrainOptions
) -> Iterator[tuple[list[str], Ints]]:
    """Evenly sized batches with each line's source, however large or small the files are."""
    batch: list[str] = []
    sources: list[int] = []
    characters = seen = 0
    for source, lines in paragraphs:
        if options.sample < 1:
            drawn = random_draws(seen, len(lines), options.seed + 1) < options.sample
            seen += len(lines)
            lines = [line for line, wanted in zip(lines, drawn, strict=True) if wanted]
        batch += lines
        sources += [source] * len(lines)
        characters += sum(map(len, lines))
        if characters >= _BATCH_CHARACTERS // (4 if options.unit == "characters" else 1):
            yield batch, np.array(sources, np.int32)
            batch, sources, characters = [], [], 0
    if batch:
        yield batch, np.array(sources, np.int32)


def masked(lines: pl.Series, unit: str) -> pl.Series:
    """What `secrets.mask` gives. Finding is fifty times as fast, so only suspects are masked."""
    lines = _with_runs_masked(_with_phrases_masked(lines))
    return lines.str.replace_all(secrets.NUMBER, "0") if unit == "characters" else lines


def _with_phrases_masked(lines: pl.Series) -> pl.Series:
    with_digit = lines.str.contains("[0-9]").arg_true()
    with_street = with_digit.filter(lines.gather(with_digit).str.contains(secrets.STREET_SIGN))
    with_password = lines.str.contains(secrets.PASSWORD_SIGN).arg_true()
    places = pl.concat([with_street, with_password]).unique().sort()
    if places.is_empty():
        return lines
    return lines.scatter(places, list(map(secrets.mask_phrases, lines.gather(places))))


def _with_runs_masked(lines: pl.Series) -> pl.Series:
    places = lines.str.contains(secrets.RUN_SIGN).arg_true()
    if places.is_empty():
        return lines
    split = lines.gather(places).str.split(" ")
    pieces = split.explode(empty_as_null=False)
    suspect = pieces.str.contains(secrets.RUN_SIGN).arg_true()
    pieces = pieces.scatter(suspect, list(map(secrets.mask_runs, pieces.gather(suspect))))
    owners = np.repeat(np.arange(len(split)), split.list.len().to_numpy())
    by_line = pl.DataFrame({"line": owners, "piece": pieces}).group_by("line", maintain_order=True)
    return lines.scatter(places, by_line.agg(pl.col("piece").str.join(" "))["piece"])


def parted(lines: pl.Series) -> pl.Series:
    """What `tokens.part_elisions` gives. Only lines with an apostrophe and a vowel can change."""
    places = lines.str.contains(f"['’ʼ](?i:[{VOWELS}])").arg_true()
    return lines.scatter(places, lines.gather(places).str.replace_all(ELISION, "${1}${2}ʼ ${3}"))


def scan(paragraphs: Iterable[tuple[int, list[str]]], options: TrainOptions, spill: Spill) -> Scan:
    categories = pl.Categories.random()
    # Polars forgets the ids as soon as no series holds them.
    keep_alive = pl.Series([], dtype=pl.Categorical(categories))
    held_out_draw = HeldOutDraw(options)
    sizes: list[Ints] = []
    sources: list[Ints] = [np.zeros(0, np.int32)]

    def find_surfaces(batch: tuple[list[str], Ints]) -> tuple[list[str], Ints, Ints, Ints]:
        lines = pl.Series(batch[0], dtype=pl.String)
        if options.unit != "raw":
            lines = masked(lines, options.unit)
        padded = " " + parted(lines) if options.unit == "words" else lines
        found = padded.str.extract_all(SURFACES[options.unit])
        flat = found.explode(empty_as_null=False).cast(keep_alive.dtype)
        return (
            *batch,
            flat.to_physical().to_numpy(),
            found.list.len().to_numpy().astype(np.int32),
        )

    for lines, source, surfaces, size in ordered_map(
        find_surfaces, _batches(paragraphs, options), options.threads
    ):
        spill.append(surfaces)
        sizes.append(size)
        sources.append(source)
        held_out_draw.consider(lines)
    return Scan(spill, categories.to_series(), sizes, np.concatenate(sources), held_out_draw)
