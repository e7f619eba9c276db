"""The skip patterns, word classes and topics that training adds to a model for the blend."""

from ngram_tui.storage.model.info import MARKERS
from ngram_tui.storage.model.patterns import CLASS, Pattern

SKIP_PATTERNS = [Pattern.parse(name) for name in ("2X", "3XX", "3X1")]
CLASS_PATTERNS = [Pattern.ngram(order, CLASS) for order in (2, 3)]
RARE_CLASS = len(MARKERS)  # the markers are their own classes
MOST_CLASSES = 256
TOPIC_SIZE = 64
TOPIC_UNIT = 127  # a topic is a vector of this length, in int8
