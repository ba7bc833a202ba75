local M = {}

--- An answer that comes while the user is typing must not take their keys.
function M.may_take_focus()
  return vim.api.nvim_get_mode().mode == 'n'
end

--- A read-only buffer that goes away with its window, which `q` closes.
function M.scratch(title, lines)
  local buf = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(buf, ('sapflow://%d/%s'):format(buf, title))
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, lines)
  vim.bo[buf].modifiable, vim.bo[buf].bufhidden = false, 'wipe'
  vim.keymap.set('n', 'q', '<C-w>q', { buffer = buf, nowait = true, desc = 'Close' })
  return buf
end

--- Shows plain text above one buffer in a window.
function M.set_heading(win, text)
  vim.wo[win][0].winbar = ' %<' .. text:gsub('%%', '%%%%')
end

return M
