"""Prints a benchmark's table, and on request puts it in its section of docs/benchmarks.md."""

import argparse
import os
import platform
import re
import shlex
import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

import tabletop

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs/benchmarks.md"


def argument_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--write", action="store_true", help="also rewrite docs/benchmarks.md")
    return parser


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def head(*cells: str) -> str:
    return f"{row(*cells)}\n{'|---' * len(cells)}|"


def publish(section: str, lines: Iterable[str], write: bool, peers: Iterable[str] = ()) -> None:
    """Lines are printed as they come. `peers` are other packages whose versions matter."""
    if write and not Path(tabletop.__file__).resolve().is_relative_to(ROOT):
        sys.exit(f"--write records this checkout, but Python imports {tabletop.__file__}")
    conditions, table = _conditions(["wasmtime", *peers]), []
    for line in lines:
        print(line, flush=True)
        table.append(line)
    print(f"\n{conditions}\n", flush=True)
    if write:
        rewrite(PAGE, section, "\n".join([*table, "", conditions]))


def rewrite(page: Path, section: str, text: str) -> None:
    begin, end = f"<!-- begin {section} -->\n", f"<!-- end {section} -->\n"
    before, _, rest = page.read_text(encoding="utf-8").partition(begin)
    if end not in rest:
        raise LookupError(f"{page} has no {begin.strip()} with {end.strip()} after it")
    page.write_text(f"{before}{begin}\n{text}\n\n{rest[rest.index(end) :]}", encoding="utf-8")


def _conditions(packages: list[str]) -> str:
    given = [word for word in sys.argv[1:] if word != "--write"]
    command = shlex.join(["python", f"benchmarks/{Path(sys.argv[0]).name}", *given])
    versions = ", ".join(f"{name} {version(name)}" for name in packages)
    return (
        f"Measured by `{command}` at {_commit()},\non {os.cpu_count()} cores of {_processor()},"
        f" with Python {platform.python_version()}, {versions}."
    )


def _commit() -> str:
    def git(*words: str) -> str:
        return subprocess.check_output(["git", *words], cwd=ROOT, text=True).strip()

    try:
        commit = git("rev-parse", "--short", "HEAD")
        changes = git("status", "--porcelain", "framework", "plugins", "rulesets", "benchmarks")
    except (OSError, subprocess.CalledProcessError):
        return "an unknown commit"
    return f"commit `{commit}`{' plus uncommitted changes' if changes else ''}"


def _processor() -> str:
    details = Path("/proc/cpuinfo")
    found = details.exists() and re.search(r"model name\s*: (.+)", details.read_text())
    return found[1] if found else platform.machine()
