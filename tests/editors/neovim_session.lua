-- Hover, rename and document in headless Neovim, as `K` and `gra` would.
local function wait_for(what, check)
  assert(vim.wait(60000, check, 20), "timed out waiting for " .. what)
end

local function apply(title)
  local tick = vim.b.changedtick
  vim.ui.select = function(choices, _, choose)
    choose(vim.iter(choices):find(function(choice)
      return vim.startswith(choice.action.title, title)
    end))
  end
  vim.lsp.buf.code_action()
  wait_for(title, function()
    return vim.b.changedtick ~= tick
  end)
end

vim.cmd.edit("loader.py")
wait_for("the server", function()
  return #vim.lsp.get_clients({ name = "codegloss", bufnr = 0 }) == 1
end)
vim.api.nvim_win_set_cursor(0, { 4, 6 })

vim.lsp.buf.hover()
wait_for("the hover", function()
  return vim.b.lsp_floating_preview ~= nil
end)
local hover = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
io.write(table.concat(vim.api.nvim_buf_get_lines(hover, 0, -1, true), "\n"))

apply("Rename to")
apply("Write doc comment")
vim.cmd.wall()
