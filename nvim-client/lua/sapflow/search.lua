local results = require('sapflow.results')
local say = require('sapflow.say')
local server = require('sapflow.server')

local M = {}

local LIMIT = 20

function M.query(call, arguments)
  server.run(call.client, 'search', vim.tbl_extend('keep', arguments, { limit = LIMIT }), function(hits)
    if #hits == 0 then
      return results.none(call, 'nothing found')
    end
    for _, hit in ipairs(hits) do
      hit.cells = { hit.name, hit.context }
    end
    results.show(call, arguments.query, hits)
  end)
end

function M.similar(call, arguments)
  server.run(call.client, 'similar', vim.tbl_extend('keep', arguments, { limit = LIMIT }), function(hits)
    if #hits == 0 then
      return results.none(call, 'no similar code')
    end
    for _, hit in ipairs(hits) do
      hit.cells = { say.percent(hit.score), hit.name, hit.context }
    end
    results.show(call, 'similar code', hits)
  end)
end

return M
