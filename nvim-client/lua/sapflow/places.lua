-- Converts between the protocol's URIs and positions, and Neovim's buffers and byte columns.
local M = {}

--- Neovim gives all unnamed buffers one URI, so each gets its own here.
function M.uri(buf)
  return vim.api.nvim_buf_get_name(buf) == '' and 'untitled:/buffer-' .. buf or vim.uri_from_bufnr(buf)
end

--- Nil for the URI of a file.
function M.unnamed_buffer(uri)
  return tonumber(uri:match('^untitled:/buffer%-(%d+)$'))
end

function M.buffer(uri)
  return M.unnamed_buffer(uri) or vim.fn.bufadd(vim.fn.fnamemodify(vim.uri_to_fname(uri), ':.'))
end

function M.loaded_buffer(uri)
  local buf = M.buffer(uri)
  vim.fn.bufload(buf)
  return buf
end

--- A short name to show.
function M.label(buf)
  local name = vim.api.nvim_buf_get_name(buf)
  return name == '' and '[No Name]' or vim.fn.fnamemodify(name, ':~:.')
end

--- `line` counts from 0, here and below.
function M.text(buf, line)
  return vim.api.nvim_buf_get_lines(buf, line, line + 1, false)[1] or ''
end

function M.position(client, buf, line, byte)
  return { line = line, character = vim.str_utfindex(M.text(buf, line), client.offset_encoding, byte, false) }
end

function M.byte(client, uri, position)
  -- Most clients speak UTF-8, and then no file needs loading.
  if client.offset_encoding == 'utf-8' or position.character == 0 then
    return position.character
  end
  local text = M.text(M.loaded_buffer(uri), position.line)
  return vim.str_byteindex(text, client.offset_encoding, position.character, false)
end

return M
