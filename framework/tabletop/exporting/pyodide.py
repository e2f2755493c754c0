"""Finds Pyodide, the build of Python that runs in a browser."""

import hashlib
import http.client
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tabletop import folders
from tabletop.diagnostics import TabletopError
from tabletop.exporting.packs import Files
from tabletop.wording import describe, one_line

VERSION = "314.0.8"
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
RELEASE = f"https://github.com/pyodide/pyodide/releases/tag/{VERSION}"
CDN = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/"  # the same package, file by file

_PATIENCE = 120  # seconds
_LARGEST_FILE = 20_000_000
_ADVICE = (
    f"help: download and unpack pyodide-core-{VERSION}.tar.bz2 from {RELEASE}\n"
    "help: then name its folder with --pyodide FOLDER"
)


class _Unavailable(Exception):
    """Why one way of fetching it failed."""


def pinned(announce: Callable[[str], None]) -> Files:
    """From the cache, or else from its makers' package."""
    kept = folders.cache_folder() / f"pyodide-{VERSION}"
    with suppress(OSError):
        if not unlike_pinned(files := _read(kept)):
            return files
    announce(f"Fetching Pyodide {VERSION}, once.")
    notes = []
    for way, fetch in (("npm", _with_npm), (CDN, _from_cdn)):
        try:
            if wrong := unlike_pinned(files := fetch()):
                raise _Unavailable(f"its {wrong[0]} does not have the expected hash")
        except _Unavailable as reason:
            notes.append(f"note: {way}: {reason}")
            continue
        with suppress(OSError):
            kept.mkdir(parents=True, exist_ok=True)
            for name, content in files.items():
                (kept / name).write_bytes(content)
        return files
    problem = f"a site needs Pyodide {VERSION}, which could not be fetched"
    raise TabletopError("\n".join([problem, *notes, _ADVICE]))


def from_folder(folder: Path) -> Files:
    """It may also be the folder in which an archive of Pyodide was unpacked."""
    if not folder.is_dir():
        raise TabletopError(f"there is no folder {folder}\n{_ADVICE}")
    places = (folder, folder / "pyodide", folder / "package")
    found = next((place for place in places if (place / "pyodide.mjs").is_file()), folder)
    if missing := [name for name in SHA256 if not (found / name).is_file()]:
        raise TabletopError(
            f"{folder} does not hold Pyodide {VERSION}: it has no {missing[0]}\n{_ADVICE}"
        )
    return _read(found)


def unlike_pinned(files: Files) -> list[str]:
    return [name for name in SHA256 if hashlib.sha256(files[name]).hexdigest() != SHA256[name]]


def _read(folder: Path) -> Files:
    return {name: (folder / name).read_bytes() for name in SHA256}


def _with_npm() -> Files:
    """It comes first because it knows the user's own mirror and proxy."""
    if not (npm := shutil.which("npm")):
        raise _Unavailable("it is not installed")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            done = subprocess.run(
                [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--fetch-retries=0"],
                cwd=scratch,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_PATIENCE,
            )
            if done.returncode:
                raise _Unavailable(one_line(done.stderr.decode(errors="replace"), 160))
            with tarfile.open(Path(scratch, f"pyodide-{VERSION}.tgz")) as archive:
                members = {name: archive.extractfile(f"package/{name}") for name in SHA256}
                return {name: it.read(_LARGEST_FILE) if it else b"" for name, it in members.items()}
        except (OSError, KeyError, EOFError, subprocess.SubprocessError, tarfile.TarError) as fault:
            raise _Unavailable(describe(fault)) from None


def _from_cdn() -> Files:
    files = {}
    for name in SHA256:
        try:
            with urllib.request.urlopen(CDN + name, timeout=_PATIENCE) as answer:
                files[name] = answer.read(_LARGEST_FILE)
        except (OSError, http.client.HTTPException) as fault:
            raise _Unavailable(one_line(str(getattr(fault, "reason", fault)))) from None
    return files
