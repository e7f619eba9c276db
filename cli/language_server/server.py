"""Keeps the client's documents, and answers its messages."""

import asyncio
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from ngram_tui.cli.language_server import completions, spelling
from ngram_tui.cli.language_server.client_document import ClientDocument, is_typed
from ngram_tui.cli.language_server.protocol import StrictProtocol
from ngram_tui.editing.background import Background
from ngram_tui.editing.learner import Learner
from ngram_tui.editing.offers.offer_maker import OfferMaker
from ngram_tui.predictor import Predictor
from ngram_tui.storage.files.sensitive import holds_secrets

_WAIT_SECONDS, _BETWEEN_LOOKS = 2, 0.01  # for the sentence that code actions are wanted for


class Server(LanguageServer):
    protocol: StrictProtocol

    def __init__(self, predictor: Predictor, learns: bool) -> None:
        super().__init__("ngram-tui", version("ngram-tui"), protocol_cls=StrictProtocol)
        self._predictor, self._learns = predictor, learns
        self._learning = Background()
        self._documents: dict[str, ClientDocument] = {}
        self._handle(types.INITIALIZE, self._initialize)
        self._handle(types.SHUTDOWN, self._shut_down)
        self._handle(types.TEXT_DOCUMENT_DID_OPEN, self._open)
        self._handle(types.TEXT_DOCUMENT_DID_CHANGE, self._change)
        self._handle(types.TEXT_DOCUMENT_DID_SAVE, self._save)
        self._handle(types.TEXT_DOCUMENT_DID_CLOSE, self._close)
        self._handle(
            types.TEXT_DOCUMENT_INLINE_COMPLETION, self._ghosts, types.InlineCompletionOptions()
        )
        self._handle(
            types.TEXT_DOCUMENT_COMPLETION,
            self._list,
            types.CompletionOptions(trigger_characters=[" "]),
        )
        self._handle(
            types.TEXT_DOCUMENT_CODE_ACTION,
            self._actions,
            types.CodeActionOptions([types.CodeActionKind.QuickFix]),
        )
        self.command(spelling.KEEP_WORD)(lambda *arguments: self._keep_word(*arguments))

    def _handle(self, method: str, handler: Callable[[Any], object], options: Any = None) -> None:
        # pygls sets attributes on a handler, which a bound method does not allow.
        self.feature(method, options)(partial(handler))

    def report_server_error(self, error: Exception, source: Any) -> None:
        """The client has its error reply. A pop-up would only interrupt the writer."""

    def show_notice(self, message: str, is_fault: bool) -> None:
        kind = types.MessageType.Warning if is_fault else types.MessageType.Info
        self.window_show_message(types.ShowMessageParams(kind, message))

    def _initialize(self, params: types.InitializeParams) -> None:
        self._loop = asyncio.get_running_loop()
        list(self._predictor.warm_up())

    def _shut_down(self, params: None) -> None:
        self._learning.wait()
        for uri in list(self._documents):
            self._forget(uri)

    def _open(self, params: types.DidOpenTextDocumentParams) -> None:
        uri = params.text_document.uri
        self._forget(uri)
        offers = OfferMaker(self._predictor, partial(self._hear_late_evidence, uri))
        encoding = self.workspace.position_encoding or "utf-16"
        opened = self._documents[uri] = ClientDocument(params.text_document, encoding, offers)
        if self._learns and (path := to_fs_path(uri)) and not holds_secrets(Path(path)):
            opened.learner = Learner(Path(path), opened.document.lines.copy())
        opened.offers.look(opened, completions.AHEAD)
        self._publish(opened)

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        opened = self._documents[params.text_document.uri]
        shows_cursor = [opened.apply(change) for change in params.content_changes]
        opened.client_version = params.text_document.version
        opened.offers.reset()
        if params.content_changes and is_typed(params.content_changes[-1]):
            opened.offers.note_typing(opened)
        is_neural = any(pack.method.uses_transformer for pack in self._predictor.packs)
        if is_neural and shows_cursor[-1:] == [True]:
            opened.offers.refresh(opened, completions.AHEAD)  # it starts before the client asks
        else:
            opened.offers.look(opened, completions.AHEAD)
        self._publish(opened)

    def _publish(self, opened: ClientDocument) -> None:
        """Tell the client of the doubtful words, if they or their places have changed."""
        doubts = opened.offers.doubts_in_sight(*spelling.in_sight(opened))
        if doubts != opened.published:
            opened.published = doubts
            found = [spelling.diagnostic(opened, doubt) for doubt in doubts]
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(opened.uri, found, opened.client_version)
            )

    def _hear_late_evidence(self, uri: str) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._take_late_evidence, uri)

    def _take_late_evidence(self, uri: str) -> None:
        """An answer that was sent cannot be changed, but the client's next request gains."""
        if (opened := self._documents.get(uri)) and opened.offers.late.take_evidence():
            self._publish(opened)

    async def _actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        """It waits a moment for text that is still being read. Other messages do not wait."""
        if not (opened := self._at(params.text_document.uri, params.range.start)):
            return []
        start, end = map(opened.offset_of, (params.range.start, params.range.end))
        version, offers = opened.version, opened.offers
        offers.look(opened, completions.AHEAD)
        for _ in range(int(_WAIT_SECONDS / _BETWEEN_LOOKS)):
            if offers.spelling.reader.proofs.at(start) or not offers.spelling.reader.is_busy:
                break
            await asyncio.sleep(_BETWEEN_LOOKS)
        if opened.version != version:
            return []
        workspace = self.client_capabilities.workspace
        edits = workspace and workspace.workspace_edit
        return list(spelling.actions(opened, start, end, bool(edits and edits.document_changes)))

    def _keep_word(self, uri: str, start: int, written: str) -> None:
        from ngram_tui.predictor.personal import own_words

        if not (opened := self._documents.get(uri)):
            return
        reader = opened.offers.spelling.reader
        for doubt in reader.doubts(start, start):
            if doubt[:2] == (start, written) and reader.keep(doubt):
                self._learning.later(own_words.add, [written])
        self._publish(opened)

    def _save(self, params: types.DidSaveTextDocumentParams) -> None:
        opened = self._documents.get(params.text_document.uri)
        if opened and opened.learner and (path := to_fs_path(params.text_document.uri)):
            self._learning.later(opened.learner.saved, Path(path), opened.document.lines.copy())

    def _close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._forget(params.text_document.uri)

    def _forget(self, uri: str) -> None:
        if opened := self._documents.pop(uri, None):
            opened.offers.close()
            if opened.published:
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def _at(self, uri: str, position: types.Position) -> ClientDocument | None:
        """The document, with its cursor moved to the place that the client asks about."""
        if opened := self._documents.get(uri):
            opened.cursor = opened.from_client(position)
        return opened

    def _ghosts(self, params: types.InlineCompletionParams) -> types.InlineCompletionList:
        opened = self._at(params.text_document.uri, params.position)
        return types.InlineCompletionList(completions.ghosts(opened) if opened else [])

    def _list(self, params: types.CompletionParams) -> types.CompletionList:
        opened = self._at(params.text_document.uri, params.position)
        about = self.client_capabilities.text_document
        item = about and about.completion and about.completion.completion_item
        places_cursor = bool(item and item.snippet_support)
        items = completions.listed(opened, places_cursor) if opened else []
        return types.CompletionList(items=items, is_incomplete=True)
