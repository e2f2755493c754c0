"""Runs this copy of Tabletop, or an earlier commit's, in processes of their own."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from results_page import ROOT

# An editable install supplies any module that PYTHONPATH lacks, so look at all that were used.
_LIST_MODULES = """
import sys, tabletop.cli, tabletop_bots, tabletop_repl
tabletop.simulate("pig", 1)
for name, module in sys.modules.items():
    if name.startswith("tabletop"):
        print(module.__file__)
"""


class Checkout:
    """Each has its own cache and saves. Bytecode is kept, as it is for an installed package."""

    def __init__(self, commit: str | None = None) -> None:
        self._temporary = tempfile.TemporaryDirectory()
        self.scratch = Path(self._temporary.name).resolve()
        self.name = f"`{commit}`" if commit else "This commit"
        self.root = _unpack(commit, self.scratch / "source") if commit else ROOT
        folders = (str(self.root / name) for name in ("framework", "plugins"))
        self.environment = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join(folders),
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(self.scratch / "bytecode"),
            "TABLETOP_CACHE_DIR": str(self.scratch / "cache"),
            "TABLETOP_DATA_DIR": str(self.scratch / "data"),
        }
        for module in self.python("-c", _LIST_MODULES).splitlines():
            if not Path(module).is_relative_to(self.root):
                sys.exit(f"the code in {self.root} should have run, but {module} did")

    def python(self, *arguments: object) -> str:
        command = [sys.executable, *map(str, arguments)]
        return subprocess.check_output(command, text=True, env=self.environment, cwd=self.scratch)

    def figures(self, program: str, *arguments: object) -> list[float]:
        """The numbers that a program prints."""
        return [float(word) for word in self.python("-c", program, *arguments).split()]


def shipped_games() -> list[str]:
    return sorted(path.stem for path in ROOT.glob("rulesets/*.rules"))


def _unpack(commit: str, folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"git cannot unpack the commit {commit}")
    folder.mkdir()
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return folder
