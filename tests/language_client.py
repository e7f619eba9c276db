"""Just enough of an editor to talk to the language server."""

import json
import os
import subprocess
import threading
from contextlib import contextmanager

from tests.helpers import BIN


class Client:
    diagnostics = ()

    def __init__(self, requests, replies, uri, end):
        self._requests, self._replies, self._document, self._end = (
            requests,
            replies,
            {"uri": uri},
            end,
        )

    def initialize(self, encodings=None):
        ours = {"general": {"positionEncodings": encodings}} if encodings else {}
        self.capabilities = self.ask("initialize", capabilities=ours)["capabilities"]
        return self

    def tell(self, method, id=None, **params):
        params = {"textDocument": self._document | params.pop("document", {}), **params}
        self._send({"method": method, "params": params} | ({"id": id} if id else {}))

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        self._requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._requests.flush()

    def reply(self):
        while "id" not in (message := self._read()):
            pass
        return message

    def diagnostics_once(self, condition):
        """The first diagnostics that meet a condition, be they here already or yet to come."""
        while not condition(self.diagnostics):
            self._read()
        return self.diagnostics

    def _read(self):
        size = int(self._replies.readline().split()[1])
        while self._replies.readline().strip():
            pass
        message = json.loads(self._replies.read(size))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics = message["params"]["diagnostics"]
        return message

    def ask(self, method, **params):
        self.tell(method, id=1, **params)
        return self.reply()["result"]

    def request(self, method):
        """Send a request that has no parameters, and return the whole reply."""
        self._send({"id": 1, "method": method})
        return self.reply()

    def exit(self):
        """Return the exit status and all that was written to standard error."""
        self._send({"method": "exit"})
        return self._end()

    def shut_down(self):
        self.request("shutdown")
        return self.exit()

    def open(self, text):
        self.tell(
            "textDocument/didOpen", document={"languageId": "text", "version": 1, "text": text}
        )

    def change(self, line, start, end, text):
        changes = [{"range": span(line, start, end), "text": text}]
        self.tell("textDocument/didChange", document={"version": 2}, contentChanges=changes)

    def items(self, kind, line, character):
        position = {"line": line, "character": character}
        return self.ask(f"textDocument/{kind}", position=position, context={"triggerKind": 1})[
            "items"
        ]


def span(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


@contextmanager
def started_server(uri, *options):
    """A client of the real command, which has not yet sent `initialize`."""
    command = [BIN / "ngram-model", "lsp", *options]
    with subprocess.Popen(
        command, **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    ) as process:
        try:
            yield Client(
                process.stdin,
                process.stdout,
                uri,
                lambda: (process.wait(60), process.stderr.read()),
            )
        finally:
            process.kill()


@contextmanager
def language_client(uri, *options, encodings=None):
    with started_server(uri, *options) as client:
        yield client.initialize(encodings)


@contextmanager
def client_in_process(predictor, uri="file:///note.txt", encodings=None):
    """A client of a server on a thread. Leave the predictor alone while the server is at work."""
    from ngram_tui.cli.language_server.server import Server

    def pipe():
        read, write = os.pipe()
        return os.fdopen(read, "rb"), os.fdopen(write, "wb")

    (heard, requests), (replies, said) = pipe(), pipe()
    thread = threading.Thread(target=Server(predictor, False).start_io, args=(heard, said))
    thread.start()
    with heard, replies, said:
        try:
            yield Client(requests, replies, uri, thread.join).initialize(encodings)
        finally:
            requests.close()
            thread.join()
