"""Runs the Python in the README, the docs and examples/."""

import re
import subprocess
import sys

import pytest
from paths import ROOT

pytestmark = pytest.mark.slow

BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/**/README.md")]


def named(paths):
    return [pytest.param(path, id=path.relative_to(ROOT).as_posix()) for path in sorted(paths)]


def program_of(page):
    """A page's blocks in order, each on the lines that it has in the page."""
    text, program = page.read_text(encoding="utf-8"), ""
    for block in BLOCK.finditer(text):
        program += "\n" * (text.count("\n", 0, block.start(1)) - program.count("\n")) + block[1]
    return program


def run_script(script, folder):
    """In a scratch folder, where the checkout's own relative paths still work."""
    for name in ("rulesets", "examples"):
        (folder / name).symlink_to(ROOT / name)
    done = subprocess.run(
        [sys.executable, script],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=200,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("page", named(filter(program_of, PAGES)))
def test_a_pages_python_runs(page, tmp_path):
    script = tmp_path / f"{page.stem}_md.py"
    script.write_text(program_of(page), encoding="utf-8")
    run_script(script, tmp_path)


@pytest.mark.parametrize("script", named(ROOT.glob("examples/*.py")))
def test_an_example_runs(script, tmp_path):
    assert run_script(script, tmp_path).strip()


@pytest.mark.parametrize("page", named(PAGES))
def test_a_pages_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`\n]*`", "code", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []
