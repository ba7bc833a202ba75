-- This file is all that runs at start-up. Even vim.lsp is left unloaded until a source file is open.
if vim.g.loaded_sapflow then
  return
end
vim.g.loaded_sapflow = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('Sapflow needs Neovim 0.11 or later.', vim.log.levels.WARN)
  return
end

vim.api.nvim_create_user_command('Sapflow', function(typed)
  require('sapflow.command').run(typed)
end, {
  desc = 'Search, clones, data flow and translation',
  nargs = '*',
  range = true,
  bang = true,
  complete = function(lead, line, column)
    return require('sapflow.command').complete(lead, line:sub(1, column))
  end,
})

local filetypes = require('sapflow.filetypes')
local enable = vim.schedule_wrap(function()
  if vim.g.sapflow_autostart ~= false and vim.g.sapflow_autostart ~= 0 then
    require('sapflow.server').enable()
  end
end)

-- A plugin manager may load this after files are open.
for _, buf in ipairs(vim.api.nvim_list_bufs()) do
  if vim.list_contains(filetypes, vim.bo[buf].filetype) then
    enable()
    return
  end
end
local group = vim.api.nvim_create_augroup('sapflow', {})
vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = filetypes,
  callback = function()
    vim.api.nvim_clear_autocmds({ group = group })
    enable()
  end,
})
