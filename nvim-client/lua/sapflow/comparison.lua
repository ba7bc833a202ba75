-- Two copies side by side, in Neovim's diff mode, in a tab of their own.
local places = require('sapflow.places')
local windows = require('sapflow.windows')

local M = {}

--- Without the indentation that the lines share, since depth is no difference.
local function dedented(lines)
  local shared = math.huge
  for _, line in ipairs(lines) do
    shared = math.min(shared, (line:find('%S') or math.huge) - 1)
  end
  return vim.tbl_map(function(line)
    return line:sub(math.min(shared, #line) + 1)
  end, lines)
end

local function excerpt(location)
  local source, first, stop = places.loaded_buffer(location.uri), location.range.start.line, location.range['end'].line
  local title = ('%s:%d-%d'):format(places.label(source), first + 1, stop)
  local buf = windows.scratch(title, dedented(vim.api.nvim_buf_get_lines(source, first, stop, false)))
  vim.bo[buf].filetype = vim.bo[source].filetype
  return { buf = buf, title = title, source = source, first = first }
end

local function present(win, side, close)
  vim.api.nvim_win_call(win, vim.cmd.diffthis)
  local options = vim.wo[win][0]
  options.foldenable, options.foldcolumn, options.number = false, '0', true
  options.statuscolumn = ("%%=%%{v:virtnum ? '' : v:lnum + %d} "):format(side.first)
  windows.set_heading(win, side.title)
  vim.keymap.set('n', 'q', close, { buffer = side.buf, nowait = true, desc = 'Close the comparison' })
  vim.keymap.set('n', '<CR>', function()
    local line = side.first + vim.fn.line('.')
    close()
    vim.bo[side.source].buflisted = true
    vim.cmd.buffer(side.source)
    vim.cmd(('normal! %dG^zv'):format(line))
  end, { buffer = side.buf, desc = 'Go to this line in its file' })
end

function M.open(_, pair)
  local origin, left, right = vim.api.nvim_get_current_win(), excerpt(pair.left), excerpt(pair.right)
  local function close()
    for _, buf in ipairs(vim.tbl_filter(vim.api.nvim_buf_is_valid, { left.buf, right.buf })) do
      vim.api.nvim_buf_delete(buf, {})
    end
    vim.fn.win_gotoid(origin)
  end
  vim.cmd.sbuffer({ left.buf, mods = { tab = vim.fn.tabpagenr() } })
  local right_window = vim.api.nvim_open_win(right.buf, false, { split = 'right' })
  present(vim.api.nvim_get_current_win(), left, close)
  present(right_window, right, close)
end

return M
