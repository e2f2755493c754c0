-- Tabletop's language server for Neovim. Copy this file to ~/.config/nvim/plugin/tabletop.lua.

local server = { name = "tabletop", cmd = { "tabletop", "lsp" } }
local client

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.rules",
  callback = function(event)
    if event.match:find("/udev/") then
      return -- the system's own .rules files
    end
    local buffer = vim.bo[event.buf]
    buffer.filetype = "tabletop"
    buffer.commentstring = "# %s"
    buffer.expandtab, buffer.shiftwidth = true, 4
    buffer.omnifunc = "v:lua.vim.lsp.omnifunc"

    -- One server has every file, so that a game sees its libraries' unsaved changes.
    if client and vim.lsp.get_client_by_id(client) then
      vim.lsp.buf_attach_client(event.buf, client)
    elseif vim.lsp.start then
      client = vim.lsp.start(server, { bufnr = event.buf })
    else -- before Neovim 0.8
      client = vim.lsp.start_client(server)
      vim.lsp.buf_attach_client(event.buf, client)
    end

    local keys = {
      K = vim.lsp.buf.hover,
      gd = vim.lsp.buf.definition,
      gra = vim.lsp.buf.code_action,
      grn = vim.lsp.buf.rename,
      grr = vim.lsp.buf.references,
    }
    for key, action in pairs(keys) do
      vim.keymap.set("n", key, action, { buffer = event.buf })
    end
  end,
})
