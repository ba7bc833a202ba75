-- Shows a list of places: in the quickfix list, or through vim.ui.select after `:Sapflow!`.
local places = require('sapflow.places')
local say = require('sapflow.say')
local windows = require('sapflow.windows')

local M = {}

local MAX_PADDED_WIDTH, MAX_HEIGHT = 48, 10

--- Joins the cells of each row so that they line up.
local function aligned(rows, separator)
  local widths = {}
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      widths[column] = math.min(MAX_PADDED_WIDTH, math.max(widths[column] or 0, vim.api.nvim_strwidth(cell)))
    end
  end
  return vim.tbl_map(function(row)
    local cells = {}
    for column, cell in ipairs(row) do
      cells[column] = say.padded(cell:gsub('%c', ' '), widths[column])
    end
    return (table.concat(cells, separator):gsub(' +$', ''))
  end, rows)
end

--- Neovim's own layout is ragged, and drops the indentation that draws a tree.
local function quickfix_lines(wanted)
  local rows = vim.tbl_map(function(item)
    local label = vim.api.nvim_buf_is_valid(item.bufnr) and item.bufnr > 0 and places.label(item.bufnr) or ''
    return { label .. ' ', ('%4d '):format(item.lnum), ' ' .. item.text }
  end, vim.fn.getqflist({ id = wanted.id, items = true }).items)
  return vim.list_slice(aligned(rows, '|'), wanted.start_idx, wanted.end_idx)
end

local function list(title, items)
  local layout = vim.o.quickfixtextfunc == '' and quickfix_lines or nil
  vim.fn.setqflist({}, ' ', { title = 'Sapflow: ' .. title, items = items, quickfixtextfunc = layout })
  local win, may_take_focus = vim.api.nvim_get_current_win(), windows.may_take_focus()
  vim.cmd(('botright copen %d'):format(math.min(#items, MAX_HEIGHT)))
  vim.wo[0][0].wrap = false
  if not may_take_focus then
    vim.api.nvim_set_current_win(win)
  end
end

local function pick(title, items)
  local rows = vim.tbl_map(function(item)
    return { ('%s:%d'):format(places.label(item.bufnr), item.lnum), item.text }
  end, items)
  vim.ui.select(aligned(rows, '  '), { prompt = 'Sapflow: ' .. title, kind = 'sapflow' }, function(_, index)
    local item = items[index]
    if not item then
      return
    end
    if vim.bo.buftype == 'quickfix' then
      vim.cmd.wincmd('p')
    end
    vim.cmd("normal! m'")
    vim.bo[item.bufnr].buflisted = true
    vim.cmd.buffer(item.bufnr)
    vim.fn.cursor(item.lnum, item.col)
    vim.cmd('normal! zv')
  end)
end

--- Each result has a `uri`, a `range`, and the `cells` that describe it.
function M.show(call, title, results)
  local texts = aligned(
    vim.tbl_map(function(result)
      return result.cells
    end, results),
    '  '
  )
  local items = {}
  for index, result in ipairs(results) do
    items[index] = {
      bufnr = places.buffer(result.uri),
      lnum = result.range.start.line + 1,
      col = places.byte(call.client, result.uri, result.range.start) + 1,
      text = texts[index],
    }
  end
  local present = call.picks and pick or list
  present(title, items)
end

--- Says that nothing was found, and why if the server has no project to look in.
function M.none(call, message)
  local has_project = next(call.client.workspace_folders or {})
  say.info(message .. (has_project and '' or ' in the open files (:help sapflow-projects)'))
end

return M
