"""With a stand-in for npm, and a file host on loopback for the CDN."""

import sys
import tarfile

import pytest
from exported_site import FileHost

from tabletop import TabletopError
from tabletop.exporting import pyodide


@pytest.fixture
def cdn(small_pyodide, tmp_path, monkeypatch):
    host = FileHost(small_pyodide)
    monkeypatch.setattr(pyodide, "CDN", f"{host.origin}/")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("TABLETOP_CACHE_DIR", str(tmp_path / "cache"))
    yield host
    host.stop()


def add_npm(folder, package):
    archive = folder / f"pyodide-{pyodide.VERSION}.tgz"
    with tarfile.open(archive, "w:gz") as packed:
        packed.add(package, "package")
    (folder / "npm").write_text(
        f"#!{sys.executable}\nimport shutil\nshutil.copy({str(archive)!r}, '.')"
    )
    (folder / "npm").chmod(0o755)


def test_npm_is_asked_first_and_only_once(cdn, small_pyodide, tmp_path):
    add_npm(tmp_path, small_pyodide)
    said = []
    assert pyodide.pinned(said.append) == pyodide.from_folder(small_pyodide)
    (tmp_path / "npm").unlink()
    assert pyodide.pinned(said.append) == pyodide.from_folder(small_pyodide)
    assert len(said) == 1 and cdn.asked == []


def test_without_npm_the_cdn_serves_and_mends_a_damaged_cache(cdn, small_pyodide, tmp_path):
    assert pyodide.pinned(print) == pyodide.from_folder(small_pyodide)
    next(tmp_path.glob("cache/*/pyodide.mjs")).write_text("damaged")
    assert pyodide.pinned(print) == pyodide.from_folder(small_pyodide)


def test_a_changed_file_is_refused_from_either(cdn, small_pyodide, tmp_path):
    (small_pyodide / "pyodide.asm.wasm").write_text("changed")
    add_npm(tmp_path, small_pyodide)
    with pytest.raises(TabletopError) as refusal:
        pyodide.pinned(print)
    assert str(refusal.value).count("pyodide.asm.wasm does not have the expected hash") == 2
    assert not (tmp_path / "cache").exists()


def test_without_either_the_error_says_what_to_do(cdn, cli, tmp_path):
    cdn.refused.append("/")
    refused = cli("export", "pig", "--out", tmp_path / "site")
    assert refused.status == 1 and not (tmp_path / "site").exists()
    assert "npm: it is not installed" in refused.err and "--pyodide FOLDER" in refused.err
