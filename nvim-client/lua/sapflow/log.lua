-- The server's own lines from Neovim's LSP log, where all servers' output is mixed, quoted and labelled as errors.
local say = require('sapflow.say')
local windows = require('sapflow.windows')

local M = {}

local MAX_ENTRIES_READ = 5000
local ESCAPES = { n = '\n', t = '\t', r = '' }

local function logged_lines()
  local path, program = vim.lsp.log.get_filename(), (require('sapflow.executable').command() or {})[1] or 'sapflow'
  local lines = {}
  for _, entry in ipairs(vim.uv.fs_stat(path) and vim.fn.readfile(path, '', -MAX_ENTRIES_READ) or {}) do
    local time, writer, quoted = entry:match('^%[%u+%]%[(.-)%].-"rpc"%s+"(.-)"%s+"stderr"%s+["\'](.*)["\']%s*$')
    if writer and vim.fs.basename(writer) == vim.fs.basename(program) then
      local text = quoted:gsub('\\(%D)', function(character)
        return ESCAPES[character] or character
      end)
      for line in vim.gsplit(text, '\n', { trimempty = true }) do
        table.insert(lines, time .. '  ' .. line)
      end
    end
  end
  return lines
end

function M.open()
  local lines = logged_lines()
  if #lines == 0 then
    return say.info('the server has logged nothing')
  end
  local win = vim.api.nvim_open_win(windows.scratch('log', lines), true, { split = 'below', win = -1 })
  vim.api.nvim_win_set_cursor(win, { #lines, 0 })
end

return M
