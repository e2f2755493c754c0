"""Installs the last commit as users do, each time in a home of its own.

These tests fetch packages and take minutes, so only .ci/run runs them.
"""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
TOOLS = Path(sys.executable).parent
PYTHON = str(Path(sys.executable).resolve())
OTHER_EXTRAS = """
import distributed, tabletop, tabletop.editor.server, tabletop_pettingzoo
from pettingzoo.test import api_test

api_test(tabletop_pettingzoo.env("kuhn_poker"), num_cycles=20)
with distributed.LocalCluster(processes=False, dashboard_address=None, protocol="tcp") as cluster:
    tabletop.simulate(tabletop.load("pig"), games=100, cluster=cluster.scheduler_address)
"""


class Home:
    """A user with nothing installed, working in a folder far from the clone."""

    def __init__(self, folder):
        self.folder = folder
        self.bin = folder / "bin"
        self.bin.mkdir()
        for tool in ("uv", "pipx"):
            (self.bin / tool).symlink_to(TOOLS / tool)
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("TABLETOP_")}
        self.variables = inherited | {
            "PATH": os.pathsep.join([str(self.bin), os.defpath]),
            "TABLETOP_DATA_DIR": str(folder / "data"),
            "TABLETOP_CACHE_DIR": str(folder / "cache"),
            "PIPX_HOME": str(folder / "pipx"),
            "PIPX_BIN_DIR": str(self.bin),
            "PIPX_MAN_DIR": str(folder / "man"),
            "PIPX_DEFAULT_PYTHON": PYTHON,
            "UV_TOOL_DIR": str(folder / "uv"),
            "UV_TOOL_BIN_DIR": str(self.bin),
        }

    def run(self, *words, typed="", status=0):
        done = subprocess.run(
            [str(word) for word in words],
            cwd=self.folder,
            env=self.variables,
            input=typed,
            capture_output=True,
            text=True,
            timeout=600,
        )
        said = done.stdout + done.stderr
        assert done.returncode == status and "Traceback" not in said, said
        return done.stdout if status == 0 else said

    def venv_with(self, *requirements):
        self.run(PYTHON, "-m", "venv", "venv")
        self.run("venv/bin/pip", "install", *requirements)
        (self.bin / "tabletop").symlink_to(self.folder / "venv/bin/tabletop")

    def plugins(self):
        listed = json.loads(self.run("tabletop", "plugins", "--json"))
        assert not any(plugin["error"] for plugin in listed), listed
        return {plugin["name"] for plugin in listed if not plugin["bundled"]}

    def plays(self, game, bot="random"):
        save = self.folder / "game.jsonl"
        self.run("tabletop", "play", game, "--seats", bot, "--option", "hands=1", "--save", save)
        assert json.loads(self.run("tabletop", "replay", save, "--json"))["is_over"]
        save.unlink()

    def build(self, project):
        self.run(sys.executable, "-m", "build", "--outdir", "built", project)
        (wheel,) = (self.folder / "built").glob("*.whl")
        return wheel.rename(self.folder / wheel.name)

    def commit(self, folder):
        self.run("git", "-C", folder, "init", "--quiet")
        self.run("git", "-C", folder, "add", "--all")
        author = ["-c", "user.name=CI", "-c", "user.email=ci@example.invalid"]
        self.run("git", "-C", folder, *author, "commit", "--quiet", "--message", "Change")


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


@pytest.fixture
def clone(home):
    home.run("git", "clone", "--quiet", ROOT, "clone")
    return home.folder / "clone"


def test_the_wheel_holds_every_file_and_plays_anywhere(home, clone):
    wheel = home.build(clone)
    tracked = home.run("git", "-C", clone, "ls-files", "framework", "plugins", "rulesets").split()
    wanted = {
        f"tabletop/{path}" if path.startswith("rulesets/") else path.partition("/")[2]
        for path in tracked
    }
    assert {name for name in zipfile.ZipFile(wheel).namelist() if "dist-info" not in name} == wanted

    shutil.rmtree(clone)
    home.venv_with(wheel)
    assert "Black Maria" in home.run("tabletop", "play", "black_maria", typed="quit\n")
    home.plays("black_maria")
    home.run("tabletop", "simulate", "black_maria", "--games", "10")
    assert "[web]" in home.run("tabletop", "play", "black_maria", "--ui", "web", status=1)


def test_a_git_url_installs_and_plays_anywhere(home, clone):
    home.venv_with(f"git+{clone.as_uri()}")
    shutil.rmtree(clone)
    home.plays("black_maria")


def test_a_new_plugin_installs_and_passes_its_tests(home, clone):
    home.venv_with(clone, "pytest")
    home.run("tabletop", "new", "plugin", "hasty")
    assert "bot: hasty" in home.run("tabletop", "install", "./hasty", "--yes")
    assert "1 passed" in home.run("venv/bin/python", "-m", "pytest", "hasty")

    project = home.folder / "hasty/pyproject.toml"
    home.run("tabletop", "uninstall", "hasty")
    project.write_text(project.read_text().replace("entry-points.tabletop", "entry-points.other"))
    assert "removed again" in home.run("tabletop", "install", "./hasty", "--yes", status=1)
    assert "hasty" not in home.run("venv/bin/pip", "list")


@pytest.mark.parametrize("way", ["venv", "uv venv", "pipx", "pipx on uv", "uv tool"])
def test_plugins_install_survive_an_upgrade_and_uninstall(home, clone, way):
    url = f"git+{clone.as_uri()}"
    if way == "venv":
        home.venv_with(url)
        upgrades = [["venv/bin/pip", "install", "--upgrade", url]]
    elif way == "uv venv":
        home.run("uv", "venv", "--python", PYTHON, "venv")
        upgrades = [["uv", "pip", "install", "--python", "venv", "--upgrade", url]]
        home.run(*upgrades[0])
        (home.bin / "tabletop").symlink_to(home.folder / "venv/bin/tabletop")
    elif way == "uv tool":
        home.run("uv", "tool", "install", "--python", PYTHON, "--prerelease", "disallow", url)
        upgrades = [["uv", "tool", "upgrade", "tabletop-framework"]]
    else:
        home.variables["PIPX_DEFAULT_BACKEND"] = "uv" if way == "pipx on uv" else "pip"
        home.run("pipx", "install", url)
        upgrades = [["pipx", verb, "tabletop-framework"] for verb in ("upgrade", "reinstall")]

    wheel = home.build(clone / "examples/ferry_plugin")
    home.run("tabletop", "install", wheel, typed="n\n", status=1)
    assert home.plugins() == set()
    said = home.run("tabletop", "install", wheel, typed="y\n")
    assert "game: ferry" in said and "bot: skipper" in said
    wheel.unlink()

    for name in ("from_git", "from_folder"):
        home.run("tabletop", "new", "plugin", name)
    home.commit("from_git")
    home.run("tabletop", "install", (home.folder / "from_git").as_uri(), "--yes")
    home.run("tabletop", "install", "from_folder", "--yes")
    code = home.folder / "from_folder/src/tabletop_from_folder/__init__.py"
    code.write_text(code.read_text().replace('register("from_folder"', 'register("changed"'))
    assert "bot: changed" in home.run("tabletop", "install", "from_folder", "--yes")
    settings = home.folder / "from_folder/pyproject.toml"
    sound = settings.read_text()
    settings.write_text(sound.replace('"0.1.0"', '"no version"'))
    assert "installer failed" in home.run("tabletop", "install", "from_folder", "--yes", status=1)
    assert "from_folder" in home.plugins()
    settings.write_text(sound)

    project = clone / "pyproject.toml"
    project.write_text(project.read_text().replace('\nversion = "', '\nversion = "99.', 1))
    home.commit(clone)
    for upgrade in upgrades:
        home.run(*upgrade)
        assert "tabletop 99." in home.run("tabletop", "--version")
        assert home.plugins() == {"ferry", "from_git", "from_folder"}
    home.plays("ferry", bot="skipper")

    home.run("tabletop", "uninstall", "ferry")
    assert home.plugins() == {"from_git", "from_folder"}
    assert "no game called `ferry`" in home.run("tabletop", "play", "ferry", status=1)
    home.plays("black_maria", bot="from_git")
    if way == "uv tool":
        assert "disallow" in (home.folder / "uv/tabletop-framework/uv-receipt.toml").read_text()


@pytest.mark.parametrize("installer", ["pipx", "uv tool"])
def test_the_advice_for_a_missing_extra_works_and_keeps_plugins(home, clone, installer):
    home.variables["UV_PYTHON"] = PYTHON
    home.run(*installer.split(), "install", clone)
    home.run("tabletop", "install", clone / "examples/ferry_plugin", "--yes")
    on_the_web = ("tabletop", "play", "pig", "--ui", "web", "--seats", "random")
    advice = home.run(*on_the_web, status=1).rpartition("run: ")[2]
    assert advice.startswith(installer)
    home.run("sh", "-c", advice)
    assert "Game over" in home.run(*on_the_web) and home.plugins() == {"ferry"}


@pytest.mark.parametrize("runner", ["pipx run --spec", "uv tool run --from"])
def test_a_passing_copy_installs_no_plugin(home, clone, runner):
    home.variables |= {"UV_PYTHON": PYTHON, "PIPX_DEFAULT_BACKEND": "pip"}
    said = home.run(*runner.split(), clone, "tabletop", "install", "anything", "--yes", status=1)
    assert "to install it for good" in said


def test_each_extra_works_with_the_oldest_libraries_that_it_allows(home, clone):
    project = tomllib.loads((clone / "pyproject.toml").read_text())["project"]
    extras = ",".join(project["optional-dependencies"])
    home.run("uv", "venv", "--python", PYTHON, "venv")
    install = ("uv", "pip", "install", "--python", "venv")
    home.run(*install, "--resolution", "lowest-direct", "--editable", f"{clone}[{extras}]")
    listed = json.loads(home.run("uv", "pip", "list", "--python", "venv", "--format", "json"))
    versions = {package["name"]: package["version"] for package in listed}
    for name, floor in (need.split(">=") for need in project["optional-dependencies"]["web"]):
        assert versions[name].startswith(floor)

    home.run(*install, "playwright", "pytest", "pytest-xdist", "syrupy")
    web = clone / "tests/plugins/tabletop_web"
    home.run("venv/bin/pytest", web / "test_web_server.py", web / "serve/test_lobby.py")
    tabletop, guild = "venv/bin/tabletop", clone / "examples/guild/guild.rules"
    home.run(tabletop, "print", guild, "--out", "guild.pdf")
    home.run(tabletop, "simulate", "pig", "--games", "100", "--report", "pig.html")
    home.run("venv/bin/python", "-c", OTHER_EXTRAS)
