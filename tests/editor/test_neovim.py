"""The set-up that the docs give, in Neovim itself."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from paths import ROOT
from small_games import DUEL

pytestmark = pytest.mark.slow

SESSION = """
local function wait_for(test) assert(vim.wait(30000, test, 20), "nothing happened") end
local seen = {}
local ok, fault = pcall(function()
  vim.cmd("edit duel.rules")
  wait_for(function() return #vim.diagnostic.get(0) == 1 end)
  seen.mistake = vim.diagnostic.get(0)[1].message

  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.fn.search("stok")
  vim.cmd("normal gra")
  wait_for(function() return #vim.diagnostic.get(0) == 0 end)

  vim.fn.search("p.aside", "e")
  vim.lsp.buf.rename("spare")
  wait_for(function() return vim.fn.search("zone spare", "n") > 0 end)
  vim.cmd("write")

  vim.fn.search("card.pips", "e")
  vim.cmd("normal gd")
  wait_for(function() return vim.fn.expand("%:t") ~= "duel.rules" end)
  seen.definition = { vim.fn.expand("%:t"), vim.fn.expand("<cword>") }
end)
seen.fault = not ok and fault or nil
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
vim.cmd("qall!")
"""


def test_a_fix_a_rename_and_a_jump_into_the_deck(tmp_path):
    if not shutil.which("nvim"):
        (pytest.fail if os.environ.get("TABLETOP_REQUIRE_NEOVIM") else pytest.skip)("no nvim")
    (tmp_path / "duel.rules").write_text(DUEL.replace("shuffle stock", "shuffle stok"))
    (tmp_path / "session.lua").write_text(SESSION)
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        **{f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE", "CACHE")},
    }
    set_up = ROOT / "docs/editors/tabletop.lua"
    command = ["nvim", "--headless", "-n", "-u", set_up, "-c", "luafile session.lua"]
    subprocess.run(command, cwd=tmp_path, env=environment, timeout=150, stdin=subprocess.DEVNULL)
    assert json.loads((tmp_path / "seen.json").read_text()) == {
        "mistake": "nothing here is called `stok`\nhelp: did you mean `stock`?",
        "definition": ["french.yaml", "pips"],
    }
    assert (tmp_path / "duel.rules").read_text() == DUEL.replace(
        "zone aside", "zone spare"
    ).replace("p.aside", "p.spare")
