"""Errors meant for users: one line that names the file, the cause and the remedy."""


class NgramError(Exception):
    """Something the user can put right."""


class ModelError(NgramError):
    """A model file is missing, damaged or of another kind."""


class DamagedError(ModelError):
    """A file of ours cannot be read any more."""


class SourceError(NgramError):
    """Text cannot be read."""


class UnreadableError(SourceError):
    """A file gives no prose. In a folder or an archive it is skipped, and listed under `kind`."""

    def __init__(self, message: str, kind: str = "damaged") -> None:
        super().__init__(message)
        self.kind = kind


class BinaryFileError(UnreadableError):
    """A file holds no text."""


class ColumnError(UnreadableError):
    """A table cannot be read until `--column` says which column holds the prose."""


class EncodingError(SourceError):
    """A file's bytes do not fit its supposed encoding."""


class SaveError(NgramError):
    """A document cannot be written where or how it was asked to be."""

    def __init__(self, message: str, needs_utf8: bool = False) -> None:
        super().__init__(message)
        self.needs_utf8 = needs_utf8


class ChangedOnDiskError(SaveError):
    """Saving would overwrite text that the editor has not seen."""


class NeuralError(NgramError):
    """The transformer cannot be installed or run."""


class SpeechError(NgramError):
    """A voice cannot be installed or heard."""


class MethodError(NgramError):
    """A model lacks the counts that a method needs."""


def reason(error: BaseException) -> str:
    """The cause alone, without the number and path that an OSError prints."""
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
