"""Fixtures for every test. None, nor any process that one starts, sees the user's real folders."""

import io
from types import SimpleNamespace

import pytest
from small_games import DUEL

import tabletop
from tabletop import registry
from tabletop.cli import main
from tabletop.compiler.ir.passes import inline
from tabletop.engine.sampling import finder, sampler


@pytest.fixture(scope="session", autouse=True)
def session_folders(tmp_path_factory, worker_id):
    """One cache for the whole run, so that a bot trains once."""
    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLETOP_CACHE_DIR", str(shared / "cache"))
        patch.setenv("TABLETOP_DATA_DIR", str(base / "data"))
        patch.setenv("TABLETOP_NO_PLUGINS", "1")
        yield


@pytest.fixture(autouse=True)
def data_folder(session_folders, tmp_path_factory):
    """An empty folder of saves and installed games for each test."""
    folder = tmp_path_factory.mktemp("data")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLETOP_DATA_DIR", str(folder))
        yield folder


@pytest.fixture(params=["inlined", "called"])
def inlining(request, monkeypatch):
    """Runs a test twice, the second time with every call kept, as in a large game."""
    if request.param == "called":
        monkeypatch.setattr(inline, "SMALL_GAME", 0)


@pytest.fixture
def duel_file(tmp_path):
    path = tmp_path / "duel.rules"
    path.write_text(DUEL)
    return path


@pytest.fixture(scope="session")
def duel(tmp_path_factory):
    path = tmp_path_factory.mktemp("duel") / "duel.rules"
    path.write_text(DUEL)
    return tabletop.load(path)


@pytest.fixture
def add_plugin(monkeypatch):
    """Registers things for one test: `add_plugin("bots", name=factory)`."""
    monkeypatch.setattr(registry, "_loaded", {})

    def add_plugin(kind, **things):
        def hook(register):
            for name, thing in things.items():
                register(name, thing)

        module = type("Hooks", (), {f"register_{kind}": staticmethod(tabletop.hookimpl(hook))})
        plugin = registry.Plugin("_".join(things), "a-package", "1")
        registry.current().add(plugin, module)
        return plugin

    return add_plugin


@pytest.fixture
def cli(capsys, monkeypatch):
    """The command line in this process."""

    def cli(*words, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = main([str(word) for word in words])
        out, err = capsys.readouterr()
        assert "itself failed" not in err, err
        return SimpleNamespace(status=status, out=out, err=err)

    return cli


@pytest.fixture
def short_searches(monkeypatch):
    """For tests that draw many samples, and hold of loose ones too."""
    monkeypatch.setattr(sampler, "WORK_TO_FIND", 1_000)
    monkeypatch.setattr(finder, "_WORK_A_SAMPLE", 200)
