-- Neovim lays the user's vim.lsp.config('sapflow', …) over these defaults.
local executable = require('sapflow.executable')
local unnamed = require('sapflow.unnamed')

return {
  cmd = executable.launch,
  filetypes = require('sapflow.filetypes'),
  root_dir = function(buf, start)
    local command, problem = executable.command()
    if command then
      start(require('sapflow.root').of(buf))
    else
      vim.notify_once('Sapflow: ' .. problem, vim.log.levels.WARN)
    end
  end,
  commands = require('sapflow.actions'),
  on_init = unnamed.adapt,
  handlers = { ['textDocument/publishDiagnostics'] = unnamed.publish_diagnostics },
}
