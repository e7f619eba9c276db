"""Serves a predictor over the Language Server Protocol."""

import asyncio
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.uris import to_fs_path

from ngram_tui.editing.background import Background
from ngram_tui.editing.learner import Learner
from ngram_tui.editing.offer import preview
from ngram_tui.predictor import Document, Kind, Predictor, Suggestion
from ngram_tui.predictor.document.document import Position
from ngram_tui.storage.files.decoding import with_newlines
from ngram_tui.storage.files.sensitive import holds_secrets
from ngram_tui.text.cursor import is_inside_word
from ngram_tui.text.letters import lower

_LISTED = 8
# The codec of each way to count columns, and its bytes a unit. pygls counts in a slow loop.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class _Protocol(LanguageServerProtocol):
    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Any:
        """Skip pygls's own copy of the text.

        It is rebuilt whole at each edit, and it breaks lines at form feeds, which clients do not.
        """
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls leaves a request that it cannot read without any reply."""
        if (
            "jsonrpc" in data
            and "method" in data
            and self.get_message_type(str(data["method"])) is None
        ):
            data = data | {"params": {}}
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" in data:
                self._send_response(data["id"], None, JsonRpcInvalidParams().to_response_error())
            raise


class _Server(LanguageServer):
    def report_server_error(self, error: Exception, source: Any) -> None:
        """The client has its error reply. A pop-up would only interrupt the writer."""


def _goes_on(suggestion: Suggestion) -> bool:
    """Whether the word is right even if the typed letters stay, as they must under a ghost."""
    return suggestion.kind is Kind.SNIPPET or lower(suggestion.word).startswith(
        lower(suggestion.typed)
    )


def _as_ghost(suggestion: Suggestion, edit: types.TextEdit) -> str:
    """A ghost must follow the letters as they were typed, so capitals are left to the list."""
    if suggestion.kind is Kind.SNIPPET:
        return edit.new_text
    return suggestion.typed + edit.new_text[len(suggestion.typed) :]


def show_notice(server: LanguageServer, message: str, is_fault: bool) -> None:
    kind = types.MessageType.Warning if is_fault else types.MessageType.Info
    server.window_show_message(types.ShowMessageParams(kind, message))


def new_server(predictor: Predictor, learn: bool) -> LanguageServer:
    server = _Server("ngram-tui", version("ngram-tui"), protocol_cls=_Protocol)
    learning = Background()
    documents: dict[str, Document] = {}
    learners: dict[str, Learner] = {}

    warming: set[asyncio.Task[None]] = set()  # the loop keeps only a weak hold on a task
    stops: list[Callable[[], None]] = []
    last_edit: list[tuple[Document, Position]] = []

    def prepare() -> None:
        """Set the transformer to work on the place of the last edit, before it is asked about."""
        is_neural = any(pack.method.uses_transformer for pack in predictor.packs)
        for document, position in last_edit if is_neural else ():
            predictor.suggest_at(document, position, 1)

    async def warm_up() -> None:
        for _ in predictor.warm_up():
            await asyncio.sleep(0)

    @server.feature(types.INITIALIZE)
    def begin(params: types.InitializeParams) -> None:
        loop = asyncio.get_running_loop()
        stops.append(predictor.resources.listen(lambda _: loop.call_soon_threadsafe(prepare)))
        warming.add(loop.create_task(warm_up()))

    def units(text: str) -> int:
        codec, size = _UNITS[server.workspace.position_encoding or "utf-16"]
        return len(text.encode(codec, "replace")) // size

    def locate(document: Document, position: types.Position) -> Position:
        """From the client's units, UTF-16 by default, to characters."""
        if position.line >= len(document.lines):
            return document.end
        codec, size = _UNITS[server.workspace.position_encoding or "utf-16"]
        before = document.lines[position.line][: position.character].encode(codec, "replace")
        return position.line, len(before[: position.character * size].decode(codec, "ignore"))

    def edit_for(suggestion: Suggestion, end: types.Position) -> types.TextEdit:
        """Clients match an edit's text against the typed word, so the edit covers all of it."""
        start = types.Position(end.line, end.character - units(suggestion.typed))
        return types.TextEdit(
            types.Range(start, end), suggestion.word if suggestion.typed else suggestion.insert
        )

    def offers(
        uri: str, position: types.Position, count: int
    ) -> list[tuple[Suggestion, types.TextEdit]]:
        if (document := documents.get(uri)) is None:
            return []
        at = locate(document, position)
        line = document.lines[at[0]]
        if is_inside_word(line, at[1]):
            return []
        last_edit[:] = [(document, at)]
        found = predictor.suggest_at(document, at, count)
        if found and (phrase := predictor.phrase_at(found[0], document, at)):
            found.insert(1, phrase)
        end = types.Position(at[0], units(line[: at[1]]))
        return [(each, edit_for(each, end)) for each in found]

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        document = documents[params.text_document.uri] = Document(
            with_newlines(params.text_document.text)
        )
        if (
            learn
            and (path := to_fs_path(params.text_document.uri))
            and not holds_secrets(Path(path))
        ):
            learners[params.text_document.uri] = Learner(Path(path), document.lines.copy())

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        document = documents[params.text_document.uri]
        for change in params.content_changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = (
                    locate(document, change.range.start),
                    locate(document, change.range.end),
                )
                last_edit[:] = [
                    (document, document.replace(start, end, with_newlines(change.text)))
                ]
            else:
                document.set_text(with_newlines(change.text))
                last_edit.clear()
        prepare()

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        uri = params.text_document.uri
        if uri in learners and (path := to_fs_path(uri)):
            learning.later(learners[uri].saved, Path(path), documents[uri].lines.copy())

    @server.feature(types.SHUTDOWN)
    def finish(params: None) -> None:
        learning.wait()
        for stop in stops:
            stop()
        last_edit.clear()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        last_edit.clear()
        documents.pop(params.text_document.uri, None)
        learners.pop(params.text_document.uri, None)

    @server.feature(types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions())
    def ghost(params: types.InlineCompletionParams) -> types.InlineCompletionList:
        return types.InlineCompletionList(
            [
                types.InlineCompletionItem(_as_ghost(suggestion, edit), range=edit.range)
                for suggestion, edit in offers(params.text_document.uri, params.position, 1)
                if _goes_on(suggestion) and edit.range.end.character
            ]
        )

    @server.feature(
        types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[" "])
    )
    def ranked(params: types.CompletionParams) -> types.CompletionList:
        found = offers(params.text_document.uri, params.position, _LISTED)
        items = [
            types.CompletionItem(
                preview(suggestion.word),
                kind=types.CompletionItemKind.Text,
                detail=f"{suggestion.probability:.0%}"
                if suggestion.kind is Kind.COMPLETION
                else suggestion.kind,
                sort_text=f"{rank:02}",
                filter_text=suggestion.typed if suggestion.replaces else None,
                text_edit=edit,
            )
            for rank, (suggestion, edit) in enumerate(found)
        ]
        return types.CompletionList(items=items, is_incomplete=True)

    return server
