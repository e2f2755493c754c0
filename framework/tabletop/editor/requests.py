"""What the server answers."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tabletop.diagnostics import Place, TabletopError
from tabletop.editor import rename
from tabletop.editor.analysis import Analysis
from tabletop.editor.completion import completions
from tabletop.editor.edits import Edit
from tabletop.editor.fixes import fix_for
from tabletop.editor.hover import hover
from tabletop.editor.names import Mention, spot_of
from tabletop.editor.server import Server, as_protocol, path_of

_Kind = types.CompletionItemKind
_KINDS = {
    "local": _Kind.Variable,
    "holder": _Kind.Variable,
    "function": _Kind.Function,
    "built-in function": _Kind.Function,
    "attribute": _Kind.Property,
    "keyword": _Kind.Keyword,
    "file": _Kind.Module,
}


def new_server() -> Server:
    server = Server()
    for method, handler, options in (
        (types.TEXT_DOCUMENT_DID_OPEN, _changed, None),
        (types.TEXT_DOCUMENT_DID_CHANGE, _changed, None),
        (types.TEXT_DOCUMENT_DID_SAVE, _changed, None),
        (types.TEXT_DOCUMENT_DID_CLOSE, _closed, None),
        (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, _changed_on_disk, None),
        (types.TEXT_DOCUMENT_COMPLETION, _complete, types.CompletionOptions(["."])),
        (types.TEXT_DOCUMENT_HOVER, _hover, None),
        (types.TEXT_DOCUMENT_DEFINITION, _definition, None),
        (types.TEXT_DOCUMENT_REFERENCES, _references, None),
        (types.TEXT_DOCUMENT_PREPARE_RENAME, _prepare_rename, None),
        (types.TEXT_DOCUMENT_RENAME, _rename, None),
        (types.TEXT_DOCUMENT_CODE_ACTION, _fixes, None),
    ):
        server.feature(method, options)(partial(handler, server))
    return server


def _changed(server: Server, params: Any) -> None:
    server.changed(params.text_document.uri)


def _changed_on_disk(server: Server, params: object) -> None:
    server.changed(None)


def _closed(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    server.publish(params.text_document.uri, [])
    server.changed(None)


def _cursor(server: Server, params: Any) -> tuple[Analysis, Place] | None:
    analysis = server.analysis(params.text_document.uri)
    if analysis is None:
        return None
    return analysis, server.positions().place_of(analysis.source, params.position)


def _mention(server: Server, params: Any) -> tuple[Analysis, Mention] | None:
    cursor = _cursor(server, params)
    mention = cursor and cursor[0].names.at(*spot_of(cursor[1]))
    return (cursor[0], mention) if cursor and mention else None


def _locations(server: Server, places: list[Place]) -> list[types.Location]:
    positions = server.positions()
    return [types.Location(server.uri_of(place), positions.range_of(place)) for place in places]


def _complete(server: Server, params: types.CompletionParams) -> types.CompletionList:
    cursor = _cursor(server, params)
    items = [
        types.CompletionItem(
            word, kind=_KINDS.get(kind, _Kind.Constant), detail=detail or None, sort_text=f"{n:05}"
        )
        for n, (word, kind, detail) in enumerate(completions(*cursor) if cursor else ())
    ]
    return types.CompletionList(False, items)


def _hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    if not (found := _mention(server, params)):
        return None
    text = types.MarkupContent(types.MarkupKind.Markdown, hover(*found))
    return types.Hover(text, server.positions().range_of(found[1].place))


def _definition(server: Server, params: types.DefinitionParams) -> list[types.Location] | None:
    found = _mention(server, params)
    return found and _locations(server, found[0].names.declared[found[1].thing])


def _references(server: Server, params: types.ReferenceParams) -> list[types.Location] | None:
    if not (found := _mention(server, params)):
        return None
    names, thing = found[0].names, found[1].thing
    left_out = () if params.context.include_declaration else names.declared[thing]
    return _locations(server, [place for place in names.places_of(thing) if place not in left_out])


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except TabletopError as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed.value) from None


def _prepare_rename(server: Server, params: types.PrepareRenameParams) -> types.Range | None:
    if not (found := _mention(server, params)):
        return None
    with _refusing():
        rename.check_renamable(found[0], found[1].thing)
    return server.positions().range_of(found[1].place)


def _rename(server: Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if not (found := _mention(server, params)):
        return None
    with _refusing():
        return _as_protocol(server, rename.renamed(found[0], found[1].thing, params.new_name))


def _fixes(server: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, actions = params.text_document.uri, []
    lines = range(params.range.start.line + 1, params.range.end.line + 2)
    for mistake in server.shown[uri] if uri in server.shown else server.quick_mistakes(uri):
        edit = mistake.place.line in lines and fix_for(mistake, path_of(uri), server.files)
        if edit:
            action = types.CodeAction(f"Write `{edit.text}`", types.CodeActionKind.QuickFix)
            action.diagnostics = [as_protocol(mistake, server.positions())]
            action.edit, action.is_preferred = _as_protocol(server, [edit]), True
            actions.append(action)
    return actions


def _as_protocol(server: Server, edits: list[Edit]) -> types.WorkspaceEdit:
    changes: dict[str, list[types.TextEdit]] = {}
    for edit, location in zip(edits, _locations(server, [e.place for e in edits]), strict=True):
        changes.setdefault(location.uri, []).append(types.TextEdit(location.range, edit.text))
    return types.WorkspaceEdit(changes)
