import hashlib

import pytest

from tabletop.exporting import policies, pyodide


@pytest.fixture
def small_pyodide(tmp_path, monkeypatch):
    """A folder of a few bytes that passes for the pinned one."""
    (folder := tmp_path / "package").mkdir()
    for name in pyodide.SHA256:
        (folder / name).write_text(f"the file {name}")
        digest = hashlib.sha256((folder / name).read_bytes()).hexdigest()
        monkeypatch.setitem(pyodide.SHA256, name, digest)
    return folder


@pytest.fixture
def export(cli, small_pyodide, tmp_path, monkeypatch):
    """Into `tmp_path / "site"`, with a moment's training."""
    monkeypatch.setattr(policies, "AMOUNTS", (0.002, 0.001))
    usual = ("--out", tmp_path / "site", "--pyodide", small_pyodide)
    return lambda *words: cli("export", *usual, *words)
