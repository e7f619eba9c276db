"""The blend's sources, in the order in which they are consulted. The n-gram models come first."""

from ngram_tui.predictor.blend.source import Source
from ngram_tui.predictor.blend.sources import (
    capitals,
    classes,
    document,
    personal,
    skips,
    starter,
    topic,
    trained,
    transformer,
)

SOURCES: list[type[Source]] = [
    trained.TrainedModel,
    starter.Starter,
    skips.SkipPatterns,
    classes.WordClasses,
    topic.Topic,
    personal.YourWriting,
    document.ThisDocument,
    capitals.Capitals,
    transformer.TransformerSource,
]
