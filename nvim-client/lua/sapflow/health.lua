-- :checkhealth sapflow
local health = vim.health

local M = {}

local TIMEOUT_MS = 60000

local function check_installation(command)
  -- The same program and options, such as --config, with another subcommand.
  local doctor = vim.list_slice(command, 1, vim.fn.index(command, 'serve'))
  if #doctor == 0 then
    return health.info('Your cmd has no `serve` argument, so the installation is not checked.')
  end
  local options = { text = true, env = vim.lsp.config.sapflow.cmd_env }
  local done = vim.system(vim.list_extend(doctor, { 'doctor', '--json' }), options):wait(TIMEOUT_MS)
  local is_json, report = pcall(vim.json.decode, done.stdout, { luanil = { object = true } })
  if not is_json then
    return health.error(('`%s` failed: %s'):format(table.concat(doctor, ' '), vim.trim(done.stderr or '')))
  end
  health.ok(('Sapflow %s on Python %s: %s'):format(report.versions.sapflow, report.versions.python, command[1]))
  for name, model in vim.spairs(report.models) do
    if model.problem then
      health.warn(('The %s: %s'):format(name, model.problem))
    else
      health.ok(('The %s runs on %s'):format(name, model.device))
    end
  end
  health.info('Your settings file: ' .. report.user_settings)
  health.info('The cache: ' .. report.cache.file)
end

local function check_servers()
  local clients = vim.lsp.get_clients({ name = 'sapflow' })
  if #clients == 0 then
    health.info('None is running. One starts when you open a source file.')
  end
  for _, client in ipairs(clients) do
    local status = require('sapflow.server').run_and_wait(client, 'status', TIMEOUT_MS)
    if status then
      health.ok(require('sapflow.status').describe(status))
      for _, problem in ipairs(status.problems) do
        health.warn(problem)
      end
    else
      health.error('A server does not answer.', 'See :Sapflow log, then run :Sapflow restart')
    end
  end
end

function M.check()
  health.start('Installation')
  if vim.fn.has('nvim-0.11') == 0 then
    return health.error('Sapflow needs Neovim 0.11 or later.')
  end
  local command, problem = require('sapflow.executable').command()
  if command then
    check_installation(command)
  else
    health.error(problem)
  end
  health.start('Servers')
  check_servers()
end

return M
