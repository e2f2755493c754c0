"""A user of Windows, under Wine, who has Python and this project's wheel."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ("wine", "micromamba", "x86_64-w64-mingw32-gcc", "git")
# pip reads markers by the system that it runs on, so it would leave colorama out.
TOOLS = ("colorama", "pip", "pipx", "setuptools", "uv")


class Windows:
    def __init__(self, folder):
        self.folder, self.drive = folder, folder / "wine" / "drive_c"
        self.home = self.drive / "My Games"
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("PIP", "UV", "TABLETOP"))}
        self.variables = kept | {
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEPATH": r"C:\Python;C:\Python\Scripts;C:\Python\Library\bin",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": r"C:\wheels",
            "UV_OFFLINE": "1",
            "UV_FIND_LINKS": r"C:\wheels",
            "UV_LINK_MODE": "copy",
            "UV_TOOL_BIN_DIR": r"C:\uv-bin",
            "PIPX_HOME": r"C:\pipx",
            "PIPX_DEFAULT_BACKEND": "pip",
        }

    def set_up(self):
        self._here("wine", "winecfg", "-v", "win10")
        conda = ("-c", "conda-forge", "--platform", "win-64", "python=3.11")
        self._here("micromamba", "create", "--yes", "--prefix", self.drive / "Python", *conda)
        shim = self.drive / "windows/system32/bcryptprimitives.dll"
        if not shim.exists():
            source = Path(__file__).with_name("process_prng.c")
            self._here("x86_64-w64-mingw32-gcc", "-shared", "-o", shim, source, "-ladvapi32")

        clone, wheels = self.drive / "clone", self.drive / "wheels"
        self._here("git", "clone", ROOT, clone)
        pip = (sys.executable, "-m", "pip")
        self._here(*pip, "wheel", "--no-deps", "--wheel-dir", self.drive / "built", clone)
        [wheel] = (self.drive / "built").iterdir()
        target = ("--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:")
        self._here(*pip, "download", "--dest", wheels, *target, f"{wheel}[web]", *TOOLS)
        self.wheel = rf"C:\wheels\{wheel.name}"

        self.home.mkdir()
        shutil.copytree(clone / "examples/ferry_plugin", self.home / "ferry plugin")
        self.run("python -m ensurepip")
        self.run("python -m pip install pipx uv")
        self.run(r"python -m venv C:\venv")
        self.run(rf'C:\venv\Scripts\python -m pip install "{self.wheel}[web]"')

    def start(self, line, first_on_path=r"C:\venv\Scripts", **settings):
        """As if the line were pasted into cmd.exe."""
        script = f"@set PATH={first_on_path};%PATH%\r\n@{line}\r\n"
        (self.drive / "line.bat").write_text(script, newline="")
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(
            ["wine", "cmd", "/c", r"C:\line.bat"],
            cwd=self.home,
            env=self.variables,
            encoding="cp1252",
            errors="replace",
            **pipes | settings,
        )

    def run(self, line, typed="", status=0, **settings):
        process = self.start(line, **settings)
        said = "".join(process.communicate(typed, timeout=900))
        assert process.returncode == status, f"{line}\n{said}"
        assert "Traceback" not in said and "itself failed" not in said, f"{line}\n{said}"
        return said

    def stop_everything(self):
        subprocess.run(["wineserver", "--kill"], env=self.variables)

    def _here(self, *words):
        variables = os.environ | {k: v for k, v in self.variables.items() if k.startswith("WINE")}
        subprocess.run(words, env=variables, check=True, stdout=subprocess.DEVNULL)
