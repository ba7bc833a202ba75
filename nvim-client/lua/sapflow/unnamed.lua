-- Serves buffers that have no name. Neovim calls each of them `file://`, and cannot route an answer back to one.
-- Naming the buffer would change what :write does and confuse other servers, so the messages are changed instead.
local places = require('sapflow.places')

local M = {}

local function is_unnamed(buf)
  return vim.api.nvim_buf_is_loaded(buf) and vim.api.nvim_buf_get_name(buf) == ''
end

local function is_about_unnamed(params)
  return vim.tbl_get(params or {}, 'textDocument', 'uri') == 'file://'
end

--- Returns a function that brings the server's copies of the unnamed buffers up to date.
local function synchroniser(client)
  local opened = {}
  return function()
    for buf, document in pairs(opened) do
      if not (client.attached_buffers[buf] and is_unnamed(buf) and vim.bo[buf].filetype == document.languageId) then
        opened[buf] = nil
        client:notify('textDocument/didClose', { textDocument = { uri = document.uri } })
        if client.attached_buffers[buf] and vim.api.nvim_buf_is_loaded(buf) and not is_unnamed(buf) then
          -- It is a file now, perhaps of another project, and Neovim does not announce that.
          vim.lsp.buf_detach_client(buf, client.id)
          require('sapflow.server').start(buf)
        end
      end
    end
    for _, buf in ipairs(vim.tbl_filter(is_unnamed, vim.tbl_keys(client.attached_buffers))) do
      local uri, version, known = places.uri(buf), vim.b[buf].changedtick, opened[buf]
      if not known or known.version ~= version then
        local text = table.concat(vim.api.nvim_buf_get_lines(buf, 0, -1, true), '\n') .. '\n'
        opened[buf] = { uri = uri, version = version, languageId = vim.bo[buf].filetype }
        if known then
          local document = { uri = uri, version = version }
          client:notify('textDocument/didChange', { textDocument = document, contentChanges = { { text = text } } })
        else
          local document = vim.tbl_extend('error', opened[buf], { text = text })
          client:notify('textDocument/didOpen', { textDocument = document })
        end
      end
    end
  end
end

--- Neovim would apply an action's edit to a new buffer named after the URI.
local function with_edits_as_commands(handler, uri)
  return function(failure, actions, ...)
    for _, action in ipairs(type(actions) == 'table' and actions or {}) do
      local edits = vim.tbl_get(action, 'edit', 'changes', uri)
      if edits then
        action.edit = nil
        action.command =
          { title = action.title, command = 'sapflow.edit', arguments = { { uri = uri, edits = edits } } }
      end
    end
    return handler(failure, actions, ...)
  end
end

function M.adapt(client)
  local notify, request, synchronise = client.notify, client.request, synchroniser(client)

  vim.api.nvim_create_autocmd({ 'BufWritePost', 'BufFilePost' }, {
    desc = 'Sapflow: notice that an unnamed buffer has got a name',
    callback = function()
      return client:is_stopped() or synchronise()
    end,
  })

  function client:notify(method, params, ...)
    if not is_about_unnamed(params) then
      return notify(self, method, params, ...)
    end
    -- Later, since a buffer is announced before it counts as attached or detached.
    vim.schedule(synchronise)
    return true
  end

  function client:request(method, params, handler, buf)
    synchronise()
    if is_about_unnamed(params) then
      local uri = places.uri((buf or 0) == 0 and vim.api.nvim_get_current_buf() or buf)
      params = vim.tbl_extend('force', params, { textDocument = { uri = uri } })
      if method == 'textDocument/codeAction' and handler then
        handler = with_edits_as_commands(handler, uri)
      end
    end
    return request(self, method, params, handler, buf)
  end
end

function M.publish_diagnostics(failure, params, context)
  local buf, client = places.unnamed_buffer(params.uri), vim.lsp.get_client_by_id(context.client_id)
  if not buf then
    return vim.lsp.handlers[context.method](failure, params, context)
  elseif not (client and is_unnamed(buf)) then
    return
  end
  local diagnostics = vim.tbl_map(function(each)
    return {
      lnum = each.range.start.line,
      col = places.byte(client, params.uri, each.range.start),
      end_lnum = each.range['end'].line,
      end_col = places.byte(client, params.uri, each.range['end']),
      severity = each.severity,
      message = each.message,
      source = each.source,
      code = each.code,
      user_data = { lsp = each },
    }
  end, params.diagnostics)
  vim.diagnostic.set(vim.lsp.diagnostic.get_namespace(client.id), buf, diagnostics)
end

return M
