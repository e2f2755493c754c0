"""The open files, and the mistakes that are published for them."""

from __future__ import annotations

import asyncio
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types
from pygls import uris
from pygls.lsp.server import LanguageServer

from tabletop.compiler.syntax.decks import is_deck_file
from tabletop.diagnostics import Diagnostic, Place, RulesError
from tabletop.editor import mistakes
from tabletop.editor.analysis import Analysis
from tabletop.editor.background import Background
from tabletop.editor.files import Files, real
from tabletop.editor.positions import Positions
from tabletop.environment.owner import DISTRIBUTION

_SETTLING_SECONDS = 0.01  # so that a burst of changes is read once
_PAUSE_SECONDS = 0.3  # in typing, before the slow checks
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("tabletop", version(DISTRIBUTION))
        self.files = Files({})
        self.shown: dict[str, list[Diagnostic]] = {}
        self.background = Background()
        self._analyses: dict[str, Analysis | None] = {}
        self._checking: asyncio.Task[None] | None = None

    def changed(self, uri: str | None) -> None:
        """Any file may be part of any other's game, so all are checked, and this one first."""
        documents = self.workspace.text_documents.values()
        self.files = Files({path_of(one.uri): one.source for one in documents})
        self._analyses.clear()
        self.shown.clear()
        if self._checking:
            self._checking.cancel()
        ordered = sorted((one.uri for one in documents), key=lambda other: other != uri)
        self._checking = asyncio.get_running_loop().create_task(self._check(ordered))

    def analysis(self, uri: str) -> Analysis | None:
        """None for a deck, or a file that cannot be read."""
        if uri not in self._analyses:
            path = path_of(uri)
            try:
                self._analyses[uri] = None if is_deck_file(path) else Analysis(path, self.files)
            except RulesError:
                self._analyses[uri] = None
        return self._analyses[uri]

    def positions(self) -> Positions:
        return Positions(self.files, self.workspace.position_codec)

    def uri_of(self, place: Place) -> str:
        """As the editor spells it, if the file is open."""
        wanted = real(place.source.name)
        for document in self.workspace.text_documents.values():
            if real(path_of(document.uri)) == wanted:
                return str(document.uri)
        return Path(place.source.name).absolute().as_uri()

    def quick_mistakes(self, uri: str) -> list[Diagnostic]:
        if analysis := self.analysis(uri):
            return mistakes.found_quickly(analysis)
        return mistakes.of_all_kinds(path_of(uri), self.files)

    def publish(self, uri: str, found: list[Diagnostic]) -> None:
        self.shown[uri], positions = found, self.positions()
        versions = {one.uri: one.version for one in self.workspace.text_documents.values()}
        shown = [as_protocol(one, positions) for one in found]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, shown, versions.get(uri))
        )

    async def _check(self, open_uris: list[str]) -> None:
        for number, uri in enumerate(open_uris):
            await asyncio.sleep(_PAUSE_SECONDS if number == 1 else _SETTLING_SECONDS)
            self.publish(uri, self.quick_mistakes(uri))
        await asyncio.sleep(_PAUSE_SECONDS)
        for uri in filter(self.analysis, open_uris):
            found = await asyncio.wrap_future(self.background.check(path_of(uri), self.files))
            if list(map(str, found)) != list(map(str, self.shown[uri])):
                self.publish(uri, found)


def path_of(uri: str) -> Path:
    """A text that has no file yet is taken to lie in the current folder."""
    return Path(uris.to_fs_path(uri) or f"{quote(uri, safe='')}.rules").absolute()


def as_protocol(mistake: Diagnostic, positions: Positions) -> types.Diagnostic:
    lines = [mistake.message, *(f"note: {note}" for note in mistake.notes)]
    lines += [f"help: {mistake.help}"] * bool(mistake.help)
    severity = _SEVERITIES.get(mistake.severity, types.DiagnosticSeverity.Information)
    span = positions.range_of(mistake.place)
    return types.Diagnostic(span, "\n".join(lines), severity, source="tabletop")
