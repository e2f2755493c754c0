"""Says how to get one of Tabletop's extras."""

import re
import sys
from importlib.util import find_spec
from pathlib import Path

from tabletop.environment.owner import DISTRIBUTION, IN_A_CLONE, normal_name, owner
from tabletop.shell import command_line


def needs_extra(name: str) -> str:
    """The words of a `help` line, which end with a command."""
    return f"to install the extra `{DISTRIBUTION}[{name}]`, {_way_to(name)}"


def _way_to(name: str) -> str:
    match owner():
        case "pipx":
            needed = _requirements()[name]
            return "run: " + command_line(["pipx", "inject", Path(sys.prefix).name, *needed])
        case "uv tool":
            from tabletop.environment.uv_receipt import Receipt

            return f"run: {Receipt.here().to_paste(extra=name)}"
        case "pipx run":
            return f'{IN_A_CLONE} pipx run --spec ".[{name}]" tabletop ...'
        case "uvx":
            return f'{IN_A_CLONE} uvx --from ".[{name}]" tabletop ...'
    return f'{IN_A_CLONE} {"pip" if find_spec("pip") else "uv pip"} install ".[{name}]"'


def extra_with(package: str) -> str | None:
    for extra, needed in _requirements().items():
        if normal_name(package) in (normal_name(re.split(r"[<>=]", one)[0]) for one in needed):
            return extra
    return None


def _requirements() -> dict[str, list[str]]:
    from importlib import metadata  # slow to import

    found: dict[str, list[str]] = {}
    for line in metadata.requires(DISTRIBUTION) or ():
        if match := re.fullmatch(r"(\S+) *; *extra == .(\w+).", line):
            found.setdefault(match[2], []).append(match[1])
    return found
