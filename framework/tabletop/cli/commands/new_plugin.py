"""`tabletop new plugin`"""

import argparse
import re
from pathlib import Path
from string import Template

from tabletop import registry
from tabletop.cli.exits import UsageError
from tabletop.diagnostics import TabletopError
from tabletop.shell import command_line
from tabletop.table.seats import HUMAN

_TEMPLATES = Path(__file__).with_name("plugin_template")
_FILES = {
    "pyproject": "pyproject.toml",
    "readme": "README.md",
    "package": "src/${module}/__init__.py",
    "tests": "tests/test_${bot}.py",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="NAME", help="its name, and its new folder")


def run(arguments: argparse.Namespace) -> None:
    folder: Path = arguments.folder
    words = _words(folder.name)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise TabletopError(f"{folder} already exists, and is left as it is")
    for template, name in _FILES.items():
        text = (_TEMPLATES / f"{template}.txt").read_text(encoding="utf-8")
        path = folder / Template(name).substitute(words)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(Template(text).substitute(words), encoding="utf-8")
    place = command_line([str(folder if folder.is_absolute() else f"./{folder}")])
    print(f"Wrote a plugin with one bot, `{words['bot']}`, in {folder}. Next:")
    print(f"  tabletop install {place}\n  python -m pytest {place}")


def _words(name: str) -> dict[str, str]:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([_-][A-Za-z0-9]+)*", name):
        raise UsageError("a plugin's name starts with a letter, and has letters, digits, _ and -")
    bot = name.lower().replace("-", "_").removeprefix("tabletop_")
    module, plugins = f"tabletop_{bot}", registry.current()
    taken = [HUMAN, "framework", "pettingzoo", *plugins.everything("bots")]
    if bot in taken or {name, module} & {plugin.name for plugin in plugins.plugins}:
        raise TabletopError(f"the name `{bot}` is taken; choose another")
    return {"name": name, "bot": bot, "module": module, "package": module.replace("_", "-")}
