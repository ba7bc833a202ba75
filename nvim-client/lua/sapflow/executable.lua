-- Finds the server. Opening someone else's repository must never choose what runs.
local root = require('sapflow.root')

local M = {}

local IS_WINDOWS = vim.fn.has('win32') == 1
-- Short, so that opening a file does not end in a hit-enter prompt.
local MISSING = 'no server on PATH. Run `pipx install .` in a clone of Sapflow'
local UNTRUSTED = 'not running %s unasked; see :help sapflow-executable'

local function is_in_an_open_project(folder)
  return vim.iter(vim.api.nvim_list_bufs()):filter(vim.api.nvim_buf_is_loaded):any(function(buf)
    return vim.iter(root.candidates(buf)):any(function(project)
      return root.contains(project, folder)
    end)
  end)
end

local function on_path()
  local problem = MISSING
  for folder in vim.gsplit(vim.env.PATH or '', IS_WINDOWS and ';' or ':') do
    local path = vim.fs.joinpath(folder, IS_WINDOWS and 'sapflow.exe' or 'sapflow')
    if vim.fn.isabsolutepath(folder) == 1 and vim.fn.executable(path) == 1 then
      if not is_in_an_open_project(folder) then
        return { path, 'serve' }
      end
      problem = UNTRUSTED:format(vim.fn.fnamemodify(path, ':~:.'))
    end
  end
  return nil, problem
end

--- The command line that starts the server, or nil and what the user should do.
--- It is empty if the user starts the server with a function of their own.
function M.command()
  local chosen = vim.lsp.config.sapflow.cmd
  if chosen == M.launch then
    return on_path()
  elseif type(chosen) == 'function' then
    return {}
  elseif vim.fn.executable(chosen[1]) == 0 then
    return nil, ('`%s`, the cmd in your vim.lsp.config, is not executable'):format(chosen[1])
  end
  return chosen
end

--- The default `cmd`.
function M.launch(dispatchers)
  local config = vim.lsp.config.sapflow
  return vim.lsp.rpc.start(assert(on_path()), dispatchers, { cwd = config.cmd_cwd, env = config.cmd_env })
end

return M
