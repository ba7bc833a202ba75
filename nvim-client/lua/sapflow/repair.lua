-- Generated fixes as diffs under the source. Nothing changes until one is accepted.
local edits = require('sapflow.edits')
local say = require('sapflow.say')
local server = require('sapflow.server')
local windows = require('sapflow.windows')

local M = {}

local function present(call, found)
  local lines, fix_on = {}, {}
  for _, fix in ipairs(found.fixes) do
    for _, line in ipairs(vim.split(fix.diff, '\r?\n')) do
      table.insert(lines, line)
      fix_on[#lines] = fix
    end
  end
  local buf = windows.scratch('generated-fix', lines)
  vim.bo[buf].filetype = 'diff'
  local height = math.min(#lines + 1, math.floor(vim.o.lines / 2))
  local win = vim.api.nvim_open_win(buf, windows.may_take_focus(), { split = 'below', height = height })
  vim.wo[win][0].number = false
  windows.set_heading(win, ('Generated fix for %s: <CR> applies the diff at the cursor, q discards'):format(found.name))
  local apply = edits.while_unchanged(call.buf, function(fix)
    edits.apply(call, { edits = { fix.edit } })
  end)
  vim.keymap.set('n', '<CR>', function()
    local fix = fix_on[vim.fn.line('.')]
    vim.api.nvim_buf_delete(buf, {})
    apply(fix)
  end, { buffer = buf, desc = 'Apply this generated fix' })
end

function M.open(call, place)
  local function show(found)
    if #found.fixes == 0 then
      return say.info(('no confident fix for %s'):format(found.name))
    end
    present(call, found)
  end
  server.run(call.client, 'repair', place, edits.while_unchanged(call.buf, show))
end

return M
