-- Starts, finds and asks the servers: one for each project, and one for all files outside a project.
local executable = require('sapflow.executable')
local say = require('sapflow.say')

local M = {}

local POLL_MS, PATIENCE_MS = 20, 700
local last_used
-- For each command, the function that gives up on its request.
local abandon = {}

local function when(is_met, act)
  if is_met() then
    act()
  else
    vim.defer_fn(function()
      when(is_met, act)
    end, POLL_MS)
  end
end

--- Those that are still starting too.
function M.clients(buf)
  return vim.lsp.get_clients({ name = 'sapflow', bufnr = buf, _uninitialized = true })
end

function M.reads(buf)
  return vim.bo[buf].buftype == '' and vim.list_contains(vim.lsp.config.sapflow.filetypes, vim.bo[buf].filetype)
end

--- Starts the server of a buffer's project, unless it runs already.
function M.start(buf, on_started)
  local config = vim.deepcopy(vim.lsp.config.sapflow)
  local function start_in(folder)
    config.root_dir = folder
    local id = vim.lsp.start(config, { bufnr = buf, attach = M.reads(buf), reuse_client = config.reuse_client })
    if id and on_started then
      on_started(vim.lsp.get_client_by_id(id))
    end
  end
  if type(config.root_dir) == 'function' then
    config.root_dir(buf, start_in)
  else
    start_in(config.root_dir)
  end
end

function M.enable()
  vim.lsp.enable('sapflow')
  -- Early releases of 0.11 leave out the buffers that are open already.
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buf) and M.reads(buf) then
      M.start(buf)
    end
  end
end

local function can_start()
  local command, problem = executable.command()
  if not command then
    say.warn(problem)
  end
  return command ~= nil
end

--- Calls back with the buffer's server once it is ready. A list of results belongs to the server that made it.
function M.with_client(buf, act)
  local function use(client)
    when(function()
      return client.initialized or client:is_stopped()
    end, function()
      if not client:is_stopped() then
        last_used = client.id
        act(client)
      end
    end)
  end
  local client = M.clients(buf)[1] or vim.bo[buf].buftype ~= '' and last_used and vim.lsp.get_client_by_id(last_used)
  if client then
    use(client)
  elseif can_start() then
    M.start(buf, use)
  end
end

function M.restart()
  if not can_start() then
    return
  end
  for _, client in ipairs(M.clients()) do
    -- By force, as a server that hangs is the usual reason. It holds nothing that must be saved.
    client:stop(true)
  end
  when(function()
    return #M.clients() == 0
  end, function()
    M.enable()
    M.with_client(vim.api.nvim_get_current_buf(), function()
      say.info('restarted')
    end)
  end)
end

-- JSON's null is nil in Neovim 0.11, and vim.NIL later.
local function without_nulls(value)
  if type(value) == 'table' then
    return vim.tbl_map(without_nulls, value)
  elseif value ~= vim.NIL then
    return value
  end
end

local function parameters(command, arguments)
  return { command = 'sapflow.' .. command, arguments = { arguments } }
end

--- Runs a server command. A failure is shown to the user, and a later run of the same command replaces this one.
function M.run(client, command, arguments, on_result)
  local key, is_wanted, is_slow = client.id .. command, true, false
  if abandon[key] then
    abandon[key]()
  end
  local function finish()
    is_wanted, abandon[key] = false, nil
    if is_slow then
      vim.api.nvim_echo({ { '' } }, false, {})
    end
  end
  local _, id = client:request('workspace/executeCommand', parameters(command, arguments), function(failure, result)
    if not is_wanted then
      return
    end
    finish()
    if failure then
      say.warn((failure.message:gsub('^Sapflow:? ', '')))
    else
      on_result(without_nulls(result))
    end
  end)
  if not id then
    return say.warn('the server has stopped. See :Sapflow log, then :Sapflow restart')
  end
  abandon[key] = function()
    finish()
    client:cancel_request(id)
  end
  vim.defer_fn(function()
    if is_wanted then
      is_slow = true
      vim.api.nvim_echo({ { 'Sapflow: working…' } }, false, {})
    end
  end, PATIENCE_MS)
end

--- Blocks. Nil if the server fails or does not answer in time.
function M.run_and_wait(client, command, timeout_ms)
  local reply = client:request_sync('workspace/executeCommand', parameters(command), timeout_ms)
  return reply and without_nulls(reply.result)
end

return M
