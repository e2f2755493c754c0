"""`tabletop new game`"""

import argparse
import re
from pathlib import Path
from string import Template

from tabletop.cli.exits import UsageError
from tabletop.diagnostics import TabletopError
from tabletop.shell import command_line

_TEMPLATE = Path(__file__).with_name("game_template.txt")
_SUFFIX = ".rules"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", type=Path, metavar="NAME", help="it is written to NAME.rules")


def run(arguments: argparse.Namespace) -> None:
    name = arguments.name.name.removesuffix(_SUFFIX)
    if not re.fullmatch(r"\w[\w -]{0,99}", name):
        raise UsageError("a game's name has up to 100 letters, digits, spaces, _ and -")
    path: Path = arguments.name.with_name(name + _SUFFIX)
    title = " ".join(word[0].upper() + word[1:] for word in re.findall(r"[^_ -]+", name)) or name
    text = Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(title=title)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise TabletopError(f"{path} already exists, and is left as it is") from None
    print(f"Wrote {title} in {path}. Next:")
    for command in ("play", "check", "test"):
        print(f"  tabletop {command} {command_line([str(path)])}")
