"""Turns doubtful words into the protocol's diagnostics, and their mends into code actions."""

from collections.abc import Iterable, Iterator

from lsprotocol import types

from ngram_tui.cli.language_server.client_document import ClientDocument
from ngram_tui.predictor.spelling.changes import Doubt
from ngram_tui.predictor.suggestion import Change

KEEP_WORD = "ngram.keepWord"
# The protocol does not say what is on the screen, so this many characters on each side are read.
_REACH = 50_000
_NAMED = 3  # readings, in a diagnostic's message
_LONGEST_RANGE = 2000  # characters of a selection for which actions are listed


def in_sight(opened: ClientDocument) -> tuple[int, int]:
    cursor = opened.document.offset_of(opened.cursor)
    return max(cursor - _REACH, 0), min(cursor + _REACH, opened.document.size)


def _range(opened: ClientDocument, finding: Change | Doubt) -> types.Range:
    start, end = map(opened.document.position_of, (finding.start, finding.end))
    return types.Range(opened.to_client(start), opened.to_client(end))


def diagnostic(opened: ClientDocument, doubt: Doubt) -> types.Diagnostic:
    readings = ", ".join(doubt.alternatives[:_NAMED])
    return types.Diagnostic(
        _range(opened, doubt),
        f"“{doubt.written}” may be meant as: {readings}"
        if readings
        else f"“{doubt.written}” is not a known word",
        types.DiagnosticSeverity.Information,
        source="ngram",
    )


def actions(
    opened: ClientDocument, start: int, end: int, names_version: bool
) -> Iterator[types.CodeAction]:
    """For the text between two offsets. A client that `names_version` refuses a late edit."""
    spelling, end = opened.offers.spelling, min(end, start + _LONGEST_RANGE)

    def action(title: str, changes: Iterable[Change], about: list[Doubt]) -> types.CodeAction:
        edits = [types.TextEdit(_range(opened, each), each.proposed) for each in changes]
        name = types.OptionalVersionedTextDocumentIdentifier(opened.uri, opened.client_version)
        return types.CodeAction(
            title,
            types.CodeActionKind.QuickFix,
            [diagnostic(opened, each) for each in about],
            edit=types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(name, edits)])
            if names_version
            else types.WorkspaceEdit(changes={opened.uri: edits}),
        )

    for proof in spelling.reader.proofs.between(start, end):
        if not proof.is_stale and (changes := spelling.reader.changes(proof)):
            title = f"Mend the sentence: {spelling.mended_text(proof)}"
            yield action(title, changes, spelling.reader.doubts(proof.start + 1, proof.end))
    for doubt in spelling.reader.doubts(start, end):
        for word in doubt.alternatives:
            yield action(
                f"Change to “{word}”", [Change(doubt.start, doubt.written, word, 1)], [doubt]
            )
        title = f"“{doubt.written}” is a word"
        yield types.CodeAction(
            title,
            types.CodeActionKind.QuickFix,
            [diagnostic(opened, doubt)],
            command=types.Command(
                title, KEEP_WORD, arguments=[opened.uri, doubt.start, doubt.written]
            ),
        )
