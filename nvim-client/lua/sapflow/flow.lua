-- A data-flow chain, as a tree to step through.
local places = require('sapflow.places')
local results = require('sapflow.results')
local server = require('sapflow.server')

local M = {}

--- The lines that lead to each step. The steps come depth first, and `parent` counts from 0.
local function branches(steps)
  local last_child, child_count = {}, {}
  for index, step in ipairs(steps) do
    if step.parent then
      last_child[step.parent], child_count[step.parent] = index, (child_count[step.parent] or 0) + 1
    end
  end
  local drawn, below = { '' }, { '' }
  for index = 2, #steps do
    local parent = steps[index].parent
    local indent, is_last = below[parent + 1], last_child[parent] == index
    if child_count[parent] == 1 and parent > 0 then
      -- A chain that does not fork stays at one depth, or a long one would leave the screen.
      drawn[index], below[index] = indent, indent
    else
      drawn[index], below[index] = indent .. (is_last and '└ ' or '├ '), indent .. (is_last and '  ' or '│ ')
    end
  end
  return drawn
end

local function tracer(command, title)
  return function(call, arguments)
    server.run(call.client, command, arguments, function(steps)
      for index, branch in ipairs(branches(steps)) do
        local step = steps[index]
        local code = vim.trim(places.text(places.loaded_buffer(step.uri), step.range.start.line))
        step.cells = { branch .. step.name, step.role, step.stop and ('%s  (%s)'):format(code, step.stop) or code }
      end
      results.show(call, title:format(steps[1].name), steps)
    end)
  end
end

M.sources = tracer('flow.sources', 'where %s comes from')
M.uses = tracer('flow.uses', 'where %s goes')

return M
