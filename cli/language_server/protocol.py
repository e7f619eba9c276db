"""Where pygls needs help to follow the protocol, or to stay quick in a long document."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import LanguageServerProtocol, lsp_method


class StrictProtocol(LanguageServerProtocol):
    exit_status = 0
    _is_initialized = False

    def handle_message(self, message: Any) -> None:
        """A request at the wrong time gets an error, and a notification then is dropped."""
        method = getattr(message, "method", None)
        if method == types.EXIT:
            self.exit_status = 0 if self._shutdown else 1
        elif method and (error := self._refusal(method)):
            if hasattr(message, "id"):
                self._send_response(message.id, None, error.to_response_error())
            return
        self._is_initialized |= method == types.INITIALIZE
        super().handle_message(message)

    def _refusal(self, method: str) -> JsonRpcException | None:
        if self._shutdown:
            return JsonRpcInvalidRequest("The server has been shut down.")
        if method == types.INITIALIZE:
            return JsonRpcInvalidRequest("Initialized already.") if self._is_initialized else None
        return None if self._is_initialized else JsonRpcServerNotInitialized()

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Any:
        """Skip pygls's own copy of the text.

        It is rebuilt whole at each edit, and it breaks lines at form feeds, which clients do not.
        """
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Reply to a request that cannot be read, which pygls would leave unanswered."""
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
