"""Just enough of an editor to talk to the language server."""

import json
import subprocess
from contextlib import contextmanager

from tests.helpers import BIN


class Client:
    def __init__(self, process, uri, encodings):
        self._process, self._document = process, {"uri": uri}
        ours = {"general": {"positionEncodings": encodings}} if encodings else {}
        self.capabilities = self.ask("initialize", capabilities=ours)["capabilities"]

    def tell(self, method, id=None, **params):
        params = {"textDocument": self._document | params.pop("document", {}), **params}
        self._send({"method": method, "params": params} | ({"id": id} if id else {}))

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()

    def reply(self):
        size = int(self._process.stdout.readline().split()[1])
        while self._process.stdout.readline().strip():
            pass
        return json.loads(self._process.stdout.read(size))

    def ask(self, method, **params):
        self.tell(method, id=1, **params)
        return self.reply()["result"]

    def shut_down(self):
        """Return the exit status and all that was written to standard error."""
        self._send({"id": 1, "method": "shutdown"})
        self.reply()
        self._send({"method": "exit"})
        return self._process.wait(60), self._process.stderr.read()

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
def language_client(uri, *options, encodings=None):
    command = [BIN / "ngram-model", "lsp", *options]
    with subprocess.Popen(
        command, **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    ) as process:
        try:
            yield Client(process, uri, encodings)
        finally:
            process.kill()
