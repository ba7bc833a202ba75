local places = require('sapflow.places')
local results = require('sapflow.results')
local say = require('sapflow.say')
local server = require('sapflow.server')

local M = {}

local function name(copy)
  return (copy.block and 'a block in ' or '') .. copy.name
end

local function length(copy)
  return say.count(copy.range['end'].line - copy.range.start.line, 'line')
end

local function likeness(verdict)
  return verdict.kind == 'exact' and 'exact' or ('%s, %s alike'):format(verdict.kind, say.percent(verdict.similarity))
end

function M.all(call, arguments)
  server.run(call.client, 'clones', arguments, function(found)
    local copies = {}
    for _, group in ipairs(found.groups) do
      for index, copy in ipairs(group.members) do
        local bracket = index == 1 and '┌ ' or index == #group.members and '└ ' or '│ '
        copy.cells = { bracket .. name(copy), length(copy), index == 1 and likeness(group) or '' }
        table.insert(copies, copy)
      end
    end
    if #copies == 0 then
      return results.none(call, 'no copies')
    end
    results.show(call, say.count(#found.groups, 'group') .. ' of copies', copies)
  end)
end

function M.of_function(call, arguments)
  server.run(call.client, 'clones.semantic', arguments, function(copies)
    if #copies == 0 then
      return results.none(call, 'no copy of this function')
    end
    for _, copy in ipairs(copies) do
      copy.cells = { name(copy), length(copy), likeness(copy) }
    end
    results.show(call, 'copies of this function', copies)
  end)
end

local function pairs_at(groups, place)
  local found, line = {}, place.position.line
  for _, group in ipairs(groups) do
    local own = vim.iter(group.members):find(function(copy)
      return copy.uri == place.uri and copy.range.start.line <= line and line < copy.range['end'].line
    end)
    for _, other in ipairs(own and group.members or {}) do
      if other ~= own then
        table.insert(found, { left = own, right = other })
      end
    end
  end
  return found
end

--- Sets the copy around a place beside another of its group.
function M.compare(call, place)
  local function open(pair)
    if pair then
      require('sapflow.comparison').open(call, pair)
    end
  end
  local function describe(pair)
    local other = pair.right
    return ('%s (%s:%d)'):format(name(other), places.label(places.buffer(other.uri)), other.range.start.line + 1)
  end
  server.run(call.client, 'clones', nil, function(found)
    local choices = pairs_at(found.groups, place)
    if #choices == 0 then
      results.none(call, 'no copy of the code at the cursor')
    elseif #choices == 1 then
      open(choices[1])
    else
      vim.ui.select(choices, { prompt = 'Compare with', kind = 'sapflow', format_item = describe }, open)
    end
  end)
end

return M
