-- Opens a translation beside its source. The buffer has no name, so that no :wall can put it on the disk.
local say = require('sapflow.say')
local server = require('sapflow.server')
local windows = require('sapflow.windows')

local M = {}

local FILETYPES = { csharp = 'cs', java = 'java' }

local function new_buffer(translation, source_path)
  local buf = vim.api.nvim_create_buf(true, false)
  -- So that undo stops at the translation, not at an empty buffer.
  local undolevels = vim.bo[buf].undolevels
  vim.bo[buf].undolevels = -1
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, vim.split(translation.text:gsub('\r?\n$', ''), '\r?\n'))
  vim.bo[buf].undolevels, vim.bo[buf].modified = undolevels, false
  vim.b[buf].sapflow_beside = source_path ~= '' and source_path or nil
  return buf
end

local function head_until_saved(win, buf, heading)
  windows.set_heading(win, heading)
  -- For every buffer, since the first :write removes an unnamed buffer's own autocommands.
  vim.api.nvim_create_autocmd('BufWritePost', {
    desc = 'Sapflow: remove the heading of a saved translation',
    callback = function(event)
      if event.buf == buf then
        vim.wo[0][0].winbar = ''
      end
      return event.buf == buf or not vim.api.nvim_buf_is_valid(buf)
    end,
  })
end

function M.open(call, arguments)
  local source_path = vim.api.nvim_buf_get_name(call.buf)
  server.run(call.client, 'translate', arguments, function(translation)
    local buf = new_buffer(translation, source_path)
    local beside = math.max(0, vim.fn.bufwinid(call.buf))
    local win = vim.api.nvim_open_win(buf, windows.may_take_focus(), { split = 'right', win = beside })
    vim.bo[buf].filetype = FILETYPES[translation.language]
    -- The server marks the gaps, and offers to fill them.
    vim.lsp.buf_attach_client(buf, call.client.id)
    head_until_saved(win, buf, translation.name .. ' (not saved)')
    if #translation.gaps > 0 then
      say.info(say.count(#translation.gaps, 'gap') .. ' to fill in; ]d goes to the next')
    end
  end)
end

return M
