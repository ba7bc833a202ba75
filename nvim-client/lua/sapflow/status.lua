-- Watches and steers indexing.
local say = require('sapflow.say')
local server = require('sapflow.server')

local M = {}

local DEVICES = { cpu = 'on the CPU', cuda = 'on the GPU' }

--- One line, such as "embedding 40 of 900, 120 files in ~/shop, on the CPU".
function M.describe(status)
  local is_busy = (status.state == 'parsing' or status.state == 'embedding') and status.total > 0
  local folders = vim.tbl_map(function(folder)
    return vim.fn.fnamemodify(folder, ':~')
  end, status.folders)
  local parts = {
    is_busy and ('%s %d of %d'):format(status.state, status.done, status.total) or status.state,
    #folders == 0 and 'open files only (no project)'
      or ('%s in %s'):format(say.count(status.files, 'file'), table.concat(folders, ' and ')),
  }
  if status.skipped > 0 then
    table.insert(parts, ('%d skipped (:Sapflow log)'):format(status.skipped))
  end
  parts[#parts + 1] = DEVICES[status.device]
  return table.concat(parts, ', ')
end

function M.show(call)
  server.run(call.client, 'status', nil, function(status)
    local tell = #status.problems > 0 and say.warn or say.info
    tell(table.concat({ M.describe(status), unpack(status.problems) }, '\n'))
  end)
end

--- Applies to every project's server, since the point is to have the processor back.
function M.set_paused(paused)
  local clients = vim.lsp.get_clients({ name = 'sapflow' })
  local waiting = #clients
  if waiting == 0 then
    return say.info('no server is running')
  end
  for _, client in ipairs(clients) do
    server.run(client, 'pause', { paused = paused }, function()
      waiting = waiting - 1
      if waiting == 0 then
        say.info(paused and 'indexing and clone warnings are paused until :Sapflow resume' or 'resumed')
      end
    end)
  end
end

function M.reindex(call)
  server.run(call.client, 'reindex', nil, function()
    say.info('indexing again')
  end)
end

return M
