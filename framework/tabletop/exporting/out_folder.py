"""Writes a site into its folder, and touches nothing there that is not a site's."""

import os
import re
import secrets
import shutil
from pathlib import Path

from tabletop.diagnostics import TabletopError
from tabletop.exporting.packs import Files

_OF_AN_EXPORT = re.compile(r"(tabletop|pyodide)-[0-9a-f]{12}")


def check(folder: Path, may_overwrite: bool) -> None:
    """Before the long work, not after it."""
    nearest = next(
        place for place in (folder, *folder.absolute().parents) if os.path.lexists(place)
    )
    if not nearest.is_dir():
        raise TabletopError(f"cannot write a site in {folder}: {nearest} is not a folder")
    if not os.access(nearest, os.W_OK):
        raise TabletopError(f"cannot write a site in {folder}: {nearest} is read-only")
    if nearest is folder and not may_overwrite and any(folder.iterdir()):
        raise TabletopError(
            f"{folder} is not empty, and is left as it is\n"
            "help: name a new folder, or add --force to replace the site in this one"
        )


def write(folder: Path, files: Files) -> None:
    """All is written to one side first, so a failure leaves an older site working."""
    draft = folder / f".draft-{secrets.token_hex(4)}"  # `mkdtemp` would make it private
    tops = list(dict.fromkeys(name.partition("/")[0] for name in files))
    try:
        for name, content in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
        for top in tops:
            if _is_of_an_export(folder / top):
                shutil.rmtree(folder / top)
            (draft / top).replace(folder / top)
        for old in folder.iterdir():
            if old.name not in tops and _is_of_an_export(old):
                shutil.rmtree(old)
    except OSError as fault:
        raise TabletopError(f"cannot write a site in {folder}: {fault.strerror}") from fault
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _is_of_an_export(path: Path) -> bool:
    is_marked = (path / "site.json").is_file() or (path / "pyodide.bin").is_file()
    return bool(_OF_AN_EXPORT.fullmatch(path.name)) and is_marked
