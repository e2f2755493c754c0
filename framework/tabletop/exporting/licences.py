"""The licences of the programs that a site hands to its visitors."""

import os
import re
import sys
from importlib import metadata
from pathlib import Path

from tabletop.environment.owner import DISTRIBUTION
from tabletop.exporting import pyodide
from tabletop.exporting.python_files import LIBRARIES

_PYODIDE = """\
This site holds Pyodide (https://pyodide.org), unchanged. Its source is at
{release}. It is a build of CPython, whose licence
follows this one, made with Emscripten (https://emscripten.org), which is under the MIT licence.

"""
_PYTHON = "CPython is under the PSF License: https://docs.python.org/3/license.html\n\n"


def licences() -> str:
    mozilla = Path(__file__).with_name("MPL-2.0.txt").read_text(encoding="utf-8")
    texts = {"Pyodide": _PYODIDE.format(release=pyodide.RELEASE) + mozilla}
    texts["CPython"] = _PYTHON + _of_python()
    for name in (DISTRIBUTION, *LIBRARIES.values()):
        files = metadata.distribution(name).files or ()
        found = (file for file in files if re.match("LICEN[CS]E", file.name))
        texts[name] = "\n".join(file.read_text(encoding="utf-8") for file in found)
    return "\n\n".join(f"{'#' * 80}\n# {name}\n\n{text}" for name, text in texts.items())


def _of_python() -> str:
    for folder in (Path(os.__file__).parent, Path(sys.base_prefix)):
        for path in sorted(folder.glob("LICENSE*.txt")):
            return path.read_text(encoding="utf-8", errors="replace")
    return ""
