"""The tool that owns the environment which Tabletop runs in."""

import re
import sys
from pathlib import Path
from typing import Literal

DISTRIBUTION = "tabletop-framework"
IN_A_CLONE = "run this in your clone of Tabletop:"

Owner = Literal["pip", "pipx", "uv tool", "pipx run", "uvx"]


def owner() -> Owner:
    prefix = Path(sys.prefix)
    if (prefix / "uv-receipt.toml").is_file():
        return "uv tool"
    if (prefix / "pipx_metadata.json").is_file():
        return "pipx" if prefix.parent.name == "venvs" else "pipx run"
    real = prefix.resolve()
    is_in_a_cache = (real.parent.parent / "CACHEDIR.TAG").is_file()
    return "uvx" if is_in_a_cache and real.parent.name.startswith("archive-v") else "pip"


def normal_name(distribution: str) -> str:
    """A distribution's name as installers compare it."""
    return re.sub(r"[-_.]+", "-", distribution).lower()
