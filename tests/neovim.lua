-- Drives the four features in real Neovim and prints what it got as JSON.
-- Usage: nvim --clean --headless -l neovim.lua SERVER ROOT FILE UNDOCUMENTED_NAME COPY_FILE QUERY
local server, root, file, undocumented, copy_file, query = unpack(_G.arg)
local timeout = 300000

vim.lsp.config('sapflow', { cmd = { server, 'serve' }, filetypes = { 'java' }, root_dir = root })
vim.lsp.enable('sapflow')
vim.cmd.edit(vim.fn.fnameescape(file))
local client
assert(vim.wait(timeout, function()
  client = vim.lsp.get_clients({ bufnr = 0 })[1]
  return client and client.initialized
end))

local function request(method, params)
  local reply = assert(client:request_sync(method, params, timeout, 0))
  assert(not reply.err, vim.inspect(reply.err))
  return reply.result
end

local got = {}
got.search = request('workspace/executeCommand', { command = 'sapflow.search', arguments = { { query = query, wait = true } } })[1]

assert(vim.fn.search([[\w\s\+\zs]] .. undocumented .. '(', 'c') > 0)
local place = vim.api.nvim_win_get_cursor(0)
got.hover = request('textDocument/hover', vim.lsp.util.make_position_params(0, client.offset_encoding)).contents.value

vim.api.nvim_buf_set_lines(0, -2, -2, false, vim.fn.readfile(copy_file))
local first_pasted = vim.fn.line('$') - #vim.fn.readfile(copy_file) - 1
assert(vim.wait(timeout, function()
  return vim.diagnostic.get(0, { lnum = first_pasted })[1] ~= nil
end))
local warning = vim.diagnostic.get(0, { lnum = first_pasted })[1]
got.warning = { message = warning.message, link = warning.user_data.lsp.relatedInformation[1].location.uri }

vim.api.nvim_win_set_cursor(0, place)
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == 'Translate method to C#' end })
assert(vim.wait(timeout, function() return vim.bo.filetype == 'cs' end))
got.translation = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), '\n')

io.write(vim.json.encode(got))
client:stop()
