"""Works out which package the user means: a name, a git URL, a wheel or a folder."""

import contextlib
import os
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from tabletop.diagnostics import TabletopError
from tabletop.environment.owner import DISTRIBUTION, normal_name
from tabletop.wording import one_line

_ARCHIVES = (".whl", ".tar.gz", ".zip")
_REQUIREMENT = re.compile(r"([A-Za-z0-9][A-Za-z0-9._-]*)\s*(\[[\w, -]*\])?\s*([<>=!~@;].*)?")


@dataclass(frozen=True)
class Package:
    requirement: str  # as an installer takes it
    name: str | None = None  # if it can be told without building anything
    archive: Path | None = None


def identify(spec: str) -> Package:
    package = _identify(spec.strip())
    if package.name == "tabletop":
        raise TabletopError("the package `tabletop` is another project's, and not a plugin")
    if package.name == DISTRIBUTION:
        raise TabletopError("that is Tabletop itself; upgrade it with the tool that installed it")
    return package


def _identify(spec: str) -> Package:
    if ssh := re.fullmatch(r"(git@[\w.-]+):(.+)", spec):
        return Package(f"git+ssh://{ssh[1]}/{ssh[2]}")
    if re.match(r"[a-z+]+://", spec):
        return _from_url(spec)
    path = Path(os.path.expanduser(spec)).absolute()
    if spec and os.path.isdir(path):
        return _from_folder(path.resolve())
    if spec.endswith(_ARCHIVES) and os.path.isfile(path):
        return Package(str(path), wheel_name(path), path)
    requirement = _REQUIREMENT.fullmatch(spec)
    if requirement and not requirement[1].endswith(_ARCHIVES) and not os.path.isfile(path):
        return Package(spec, normal_name(requirement[1]))
    problem = "is not something to install" if os.path.isfile(path) else "was not found"
    raise TabletopError(
        f"`{one_line(spec)}` {problem}\n"
        "help: give a package name, a git URL, a wheel, a package's folder or a .rules file"
    )


def wheel_name(path: Path) -> str | None:
    return normal_name(path.name.partition("-")[0]) if path.suffix == ".whl" else None


def _from_url(url: str) -> Package:
    if url.endswith(".rules"):
        raise TabletopError("download the .rules file and its decks first, then install the file")
    is_explicit = "+" in url.partition("://")[0] or url.partition("#")[0].endswith(_ARCHIVES)
    return Package(url if is_explicit else f"git+{url}")


def _from_folder(folder: Path) -> Package:
    if not any((folder / name).is_file() for name in ("pyproject.toml", "setup.py")):
        raise TabletopError(
            f"{folder} has no pyproject.toml, so it is not a package\n"
            "help: to install a game alone, name its .rules file"
        )
    name = None
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        name = normal_name(project["name"])
    return Package(str(folder), name)
