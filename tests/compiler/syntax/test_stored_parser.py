import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import lark
import pytest

from tabletop.compiler.syntax import grammar, parser
from tabletop.compiler.syntax.blocks import parse_module
from tabletop.diagnostics import Source

EVERY_FORM = Source("game.rules", Path(__file__).with_name("every_form.rules").read_text("utf-8"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLETOP_CACHE_DIR", str(tmp_path / "cache"))
    yield tmp_path / "cache" / "parsers"
    forget()


def forget():
    grammar.lark_parser.cache_clear()
    grammar.terminals.cache_clear()
    parser._parse.cache_clear()


def afresh(source=EVERY_FORM):
    """Parses as a new process would."""
    forget()
    return parse_module(source)


def test_the_grammar_has_no_conflict(caplog):
    # Lark's `strict` would also want a package that compares regular expressions.
    with caplog.at_level("WARNING", logger="lark"):
        lark.Lark(grammar.GRAMMAR.read_text("utf-8"), debug=True, **grammar._OPTIONS)
    assert [message for message in caplog.messages if "conflict" in message] == []


def test_a_second_run_loads_the_parser_and_reads_the_same(folder, monkeypatch):
    built = afresh()
    monkeypatch.setattr(lark.Lark, "__init__", lambda *_, **__: pytest.fail("it was built again"))
    assert afresh() == built


@pytest.mark.parametrize(
    "damage",
    [lambda old: b"", lambda old: old[:-9], lambda old: old.replace(b"shuffle", b"shuttle")],
    ids=["empty", "short", "changed"],
)
def test_a_damaged_file_is_replaced(folder, damage):
    built = afresh()
    [file] = folder.iterdir()
    damaged = damage(file.read_bytes())
    file.write_bytes(damaged)
    assert afresh() == built
    assert list(folder.iterdir()) == [file] and file.read_bytes() != damaged


def test_a_stored_file_cannot_run_code(folder, tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    built = afresh()
    [file] = folder.iterdir()
    saved = pickle.dumps(MakesFolder())
    file.write_bytes(grammar._checksum(file, saved) + saved)
    assert afresh() == built and not (tmp_path / "made").exists()


def test_a_cache_that_cannot_be_written_only_costs_time(folder, monkeypatch):
    built = afresh()
    [file] = folder.iterdir()
    monkeypatch.setenv("TABLETOP_CACHE_DIR", str(file))
    assert afresh() == built


@pytest.mark.parametrize(("module", "name"), [(lark, "__version__"), (sys, "version")])
def test_each_version_of_lark_and_python_has_its_own_file(folder, monkeypatch, module, name):
    afresh()
    monkeypatch.setattr(module, name, getattr(module, name) + "+1")
    afresh()
    assert len(list(folder.iterdir())) == 2


def test_an_edit_of_the_grammar_takes_effect(folder, tmp_path, monkeypatch):
    afresh()
    edited = tmp_path / "grammar.lark"
    edited.write_text(grammar.GRAMMAR.read_text("utf-8").replace('"game" TEXT', '"title" TEXT'))
    monkeypatch.setattr(grammar, "GRAMMAR", edited)
    assert afresh(Source("game.rules", 'title "T"')).declarations[0].text == "T"


def test_threads_may_build_and_parse_at_once(folder):
    alone = parse_module(EVERY_FORM)
    forget()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(3) as pool:
            assert list(pool.map(parse_module, [EVERY_FORM] * 24)) == [alone] * 24
    finally:
        sys.setswitchinterval(interval)
