"""Adds packages to the environment that this Tabletop runs in, through the tool that owns it.

pipx and `uv tool` rebuild an environment from their own records, so a package that went in behind
their backs would be gone after an upgrade.
"""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from tabletop import folders
from tabletop.diagnostics import TabletopError
from tabletop.environment.owner import IN_A_CLONE, normal_name, owner
from tabletop.environment.uv_receipt import Receipt
from tabletop.installing.packages import Package, wheel_name
from tabletop.shell import command_line, is_windows


class Installer(Protocol):
    def add(self, package: Package) -> None: ...

    def remove(self, names: Collection[str]) -> None: ...


def for_this_environment() -> Installer:
    prefix = Path(sys.prefix)
    match owner():
        case "uv tool":
            return UvTool(prefix)
        case "pipx":
            return Pipx(prefix)
        case "pipx run" | "uvx" as runner:
            lasting = "pipx" if runner == "pipx run" else "uv tool"
            raise TabletopError(
                f"`{runner}` made this Tabletop for a short while, so it cannot keep a plugin\n"
                f'help: to install it for good, {IN_A_CLONE} {lasting} install ".[web]"'
            )
    return Pip()


class Pip:
    def add(self, package: Package) -> None:
        if importlib.util.find_spec("pip"):
            self._pip("install", "--upgrade", package.requirement)
        else:
            self._uv("install", *_afresh(package), package.requirement)

    def remove(self, names: Collection[str]) -> None:
        if importlib.util.find_spec("pip"):
            self._pip("uninstall", "--yes", *names)
        else:
            self._uv("uninstall", *names)

    def _pip(self, *words: str) -> None:
        _run([sys.executable, "-P", "-m", "pip", *words])

    def _uv(self, action: str, *words: str) -> None:
        uv = _program("uv", "this environment has no pip")
        _run([uv, "pip", action, "--python", sys.executable, *words])


class Pipx:
    def __init__(self, prefix: Path) -> None:
        self._prefix = prefix

    def add(self, package: Package) -> None:
        # pipx passes over a package that it has injected, and its --force would fetch Tabletop
        # anew. So the old copy must go first, but only once the new one is known to install.
        if earlier := self._injected([package.name or ""]):
            self._pipx("runpip", "install", "--upgrade", "--no-deps", package.requirement)
            self._pipx("uninject", *earlier, "--leave-deps")
        self._pipx("inject", _lasting(package))

    def remove(self, names: Collection[str]) -> None:
        if injected := self._injected(names):
            self._pipx("uninject", *injected)
        else:
            self._pipx("runpip", "uninstall", "--yes", *names)
        _forget(names)

    def _injected(self, names: Collection[str]) -> list[str]:
        records = json.loads((self._prefix / "pipx_metadata.json").read_text(encoding="utf-8"))
        return [name for name in records["injected_packages"] if normal_name(name) in names]

    def _pipx(self, action: str, *words: str) -> None:
        pipx = _program("pipx", "pipx installed this Tabletop")
        _run([pipx, action, self._prefix.name, *words], {"PIPX_HOME": str(self._prefix.parents[1])})


class UvTool:
    """uv has no way to add one package, so the tool is installed again with the whole list."""

    def __init__(self, prefix: Path) -> None:
        self._prefix = prefix

    def add(self, package: Package) -> None:
        self._install([package.name or ""], ["--with", _lasting(package), *_afresh(package)])

    def remove(self, names: Collection[str]) -> None:
        self._install(names, [])
        _forget(names)

    def _install(self, without: Collection[str], more: list[str]) -> None:
        receipt = Receipt.here()
        if is_windows():  # uv would delete half of the environment, and stop at the file in use
            raise TabletopError(
                "on Windows, uv cannot change Tabletop while it runs, so nothing was changed\n"
                f"help: close any other Tabletop, and run: {receipt.to_paste(without, more)}"
            )
        uv = _program("uv", "`uv tool` installed this Tabletop")
        with tempfile.TemporaryDirectory() as scratch:
            words = receipt.arguments(without, Path(scratch))
            places = {
                "UV_TOOL_DIR": str(self._prefix.parent),
                "UV_TOOL_BIN_DIR": receipt.bin_folder,
            }
            _run([uv, "tool", "install", *words, *more], places)


def _afresh(package: Package) -> list[str]:
    """uv would otherwise reuse its last build of a folder whose code has changed."""
    return ["--reinstall-package", package.name] if package.name else []


def _lasting(package: Package) -> str:
    """An upgrade reads each package's source again, long after a download has been tidied away."""
    if package.archive is None:
        return package.requirement
    copy = _kept_archives() / package.archive.name
    copy.parent.mkdir(parents=True, exist_ok=True)
    if not (copy.exists() and copy.samefile(package.archive)):
        shutil.copyfile(package.archive, copy)
    return str(copy)


def _forget(names: Collection[str]) -> None:
    for path in _kept_archives().glob("*.whl"):
        if wheel_name(path) in names:
            path.unlink()


def _kept_archives() -> Path:
    return folders.data_folder() / "packages"


def _program(name: str, why: str) -> str:
    if found := shutil.which(name):
        return found
    raise TabletopError(f"{why}, and `{name}` is not on the PATH")


def _run(command: Sequence[str], variables: Mapping[str, str] | None = None) -> None:
    """An installer's chatter is shown only if it fails."""
    done = subprocess.run(
        command,
        env={**os.environ, **(variables or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if done.returncode:
        # A failed build prints its own traceback, of which only the last line says anything.
        said = [line for line in done.stdout.splitlines() if line.strip()]
        said = [line for line in said if "Traceback (most recent" not in line][-15:]
        lines = [f"the installer failed: {command_line(command)}", *(f"  {line}" for line in said)]
        raise TabletopError("\n".join(lines))
