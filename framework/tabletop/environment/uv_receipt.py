"""Reads `uv tool`'s record of an install back into the arguments that would repeat it."""

import re
import sys
import tomllib
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qsl

from tabletop import folders
from tabletop.environment.owner import normal_name
from tabletop.shell import command_line

_LISTS = {
    "constraints": "--constraints",
    "overrides": "--overrides",
    "build-constraint-dependencies": "--build-constraints",
}


class Receipt:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tool = tomllib.loads(text)["tool"]

    @classmethod
    def here(cls) -> Self:
        return cls(Path(sys.prefix, "uv-receipt.toml").read_text(encoding="utf-8"))

    def to_paste(
        self, without: Collection[str] = (), more: Sequence[str] = (), extra: str | None = None
    ) -> str:
        """A whole command, for the user to run once this process has ended."""
        words = self.arguments(without, folders.cache_folder() / "uv", extra)
        return command_line(["uv", "tool", "install", *words, *more])

    @property
    def bin_folder(self) -> str:
        return str(Path(self._tool["entrypoints"][0]["install-path"]).parent)

    def arguments(
        self, without: Collection[str], scratch: Path, extra: str | None = None
    ) -> list[str]:
        """Leaves out some packages. What uv takes only from a file is written in `scratch`."""
        tool, *others = self._tool["requirements"]
        if extra:
            tool = tool | {"extras": sorted({*tool.get("extras", ()), extra})}
        words = ["--editable"] if "editable" in tool else []
        words.append(_requirement(tool))
        for other in others:
            if normal_name(other["name"]) not in without:
                words += ["--with-editable" if "editable" in other else "--with"]
                words.append(_requirement(other))
        if "python" in self._tool:
            words += ["--python", self._tool["python"]]

        files = {
            flag: (f"{key}.txt", "\n".join(map(_requirement, self._tool[key])))
            for key, flag in _LISTS.items()
            if self._tool.get(key)
        }
        if self._tool.get("options"):
            files["--config-file"] = ("uv.toml", self._options())
        for flag, (name, content) in files.items():
            scratch.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_text(content, encoding="utf-8")
            words += [flag, str(scratch / name)]
        return words

    def _options(self) -> str:
        """The receipt ends with its options, such as a private index, under uv.toml's own keys."""
        tail = self._text[self._text.index("[tool.options") :]
        tail = re.sub(r"^\[tool\.options\]$", "", tail, flags=re.MULTILINE)
        return re.sub(r"^(\[+)tool\.options\.", r"\1", tail, flags=re.MULTILINE)


def _requirement(entry: dict[str, Any]) -> str:
    text: str = entry["name"]
    if extras := entry.get("extras"):
        text += f"[{','.join(extras)}]"
    source = _source(entry)
    text += f" @ {source}" if source else entry.get("specifier", "")
    return f"{text} ; {entry['marker']}" if "marker" in entry else text


def _source(entry: dict[str, Any]) -> str:
    for key in ("editable", "directory", "path"):
        if key in entry:
            return Path(entry[key]).absolute().as_uri()
    url: str = entry.get("url", "")
    details = entry
    if "git" in entry:
        address, _, query = entry["git"].partition("#")[0].partition("?")
        details = dict(parse_qsl(query))
        revision = details.get("rev") or details.get("tag") or details.get("branch")
        url = f"git+{address}@{revision}" if revision else f"git+{address}"
    return f"{url}#subdirectory={details['subdirectory']}" if "subdirectory" in details else url
