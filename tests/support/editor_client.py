"""An editor, as far as a test needs one: pygls's client, talking to `tabletop lsp` in a process."""

import asyncio
import sys
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path


def units(text):
    return len(text.encode("utf-16-le")) // 2


class Editor:
    def __init__(self):
        self.texts, self._versions, self._published = {}, {}, {}
        self._loop, self._client = asyncio.new_event_loop(), LanguageClient("test", "1")
        self._client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: self._keep(p))
        self._client.feature(types.WINDOW_SHOW_MESSAGE)(lambda p: self.complaints.append(p))
        self.complaints = []
        self._wait(self._client.start_io(sys.executable, "-m", "tabletop", "lsp"))
        self.ask("initialize", types.InitializeParams(types.ClientCapabilities()))
        self._tell("initialized", types.InitializedParams())

    def stop(self):
        self.ask("shutdown", None)
        self._tell("exit", None)
        self._wait(self._client.stop())
        self._loop.close()
        assert self.complaints == []

    def write(self, path, text):
        """Opens the file if need be, and gives it this text without saving it."""
        uri, version = path.as_uri(), self._versions.get(path, 0) + 1
        if path in self.texts:
            change = types.TextDocumentContentChangeWholeDocument(text)
            document = types.VersionedTextDocumentIdentifier(version, uri)
            self._tell(
                "textDocument/didChange", types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = types.TextDocumentItem(uri, "tabletop", version, text)
            self._tell("textDocument/didOpen", types.DidOpenTextDocumentParams(item))
        self.texts[path], self._versions[path] = text, version

    def close_all(self):
        for path in self.texts:
            document = types.TextDocumentIdentifier(path.as_uri())
            self._tell("textDocument/didClose", types.DidCloseTextDocumentParams(document))
        self.texts.clear()

    def mistakes(self, path, until=lambda found: True):
        """Waits for some that are published for the latest text."""

        async def published():
            key = path.as_uri(), self._versions[path]
            while key not in self._published or not until(self._published[key]):
                await asyncio.sleep(0.002)
            return self._published[key]

        return self._wait(published())

    def at(self, path, marked):
        """The place of `|` in these words, where they first stand in the file."""
        before, after = marked.split("|")
        lines = self.texts[path][: self.texts[path].index(before + after) + len(before)].split("\n")
        position = types.Position(len(lines) - 1, units(lines[-1]))
        return {"text_document": types.TextDocumentIdentifier(path.as_uri()), "position": position}

    def hover(self, path, marked):
        found = self.ask("textDocument/hover", types.HoverParams(**self.at(path, marked)))
        return found and found.contents.value

    def complete(self, path, marked):
        params = types.CompletionParams(**self.at(path, marked))
        return {item.label: item for item in self.ask("textDocument/completion", params).items}

    def definitions(self, path, marked):
        """Each as its file's name, its line from 1, and its text."""
        found = self.ask("textDocument/definition", types.DefinitionParams(**self.at(path, marked)))
        places = [(Path(to_fs_path(one.uri)), one.range) for one in found or ()]
        return [(file.name, span.start.line + 1, self.text_in(file, span)) for file, span in places]

    def rename(self, path, marked, name):
        params = types.RenameParams(new_name=name, **self.at(path, marked))
        return self.applied(self.ask("textDocument/rename", params))

    def fixes(self, path, mistake):
        document, context = types.TextDocumentIdentifier(path.as_uri()), types.CodeActionContext([])
        params = types.CodeActionParams(document, mistake.range, context)
        return [self.applied(one.edit)[path] for one in self.ask("textDocument/codeAction", params)]

    def applied(self, edit):
        """The new text of each file."""
        texts = {}
        for uri, changes in edit.changes.items():
            lines = self._lines(path := Path(to_fs_path(uri)))
            for change in sorted(changes, key=lambda one: -one.range.start.character):
                start, end = change.range.start, change.range.end
                line, text = lines[start.line], change.new_text.encode("utf-16-le")
                lines[start.line] = line[: 2 * start.character] + text + line[2 * end.character :]
            texts[path] = "\n".join(line.decode("utf-16-le") for line in lines)
        return texts

    def text_in(self, path, span):
        line = self._lines(path)[span.start.line]
        return line[2 * span.start.character : 2 * span.end.character].decode("utf-16-le")

    def ask(self, method, params):
        async def answer():
            return await self._client.protocol.send_request_async(method, params)

        return self._wait(answer())

    def _lines(self, path):
        text = self.texts[path] if path in self.texts else path.read_text(encoding="utf-8")
        return [line.encode("utf-16-le") for line in text.split("\n")]

    def _tell(self, method, params):
        async def tell():
            self._client.protocol.notify(method, params)
            await asyncio.sleep(0)

        self._wait(tell())

    def _keep(self, params):
        self._published[params.uri, params.version] = list(params.diagnostics)

    def _wait(self, awaitable):
        return self._loop.run_until_complete(asyncio.wait_for(awaitable, 30))
