-- The commands that change the user's code.
local places = require('sapflow.places')
local say = require('sapflow.say')
local server = require('sapflow.server')

local M = {}

--- Wraps `act` so that it does not run on text that has changed since now.
function M.while_unchanged(buf, act)
  local version = vim.b[buf].changedtick
  return function(answer)
    if answer == nil then
      return
    elseif vim.api.nvim_buf_is_loaded(buf) and vim.b[buf].changedtick == version then
      act(answer)
    else
      say.warn('the buffer changed meanwhile; try again')
    end
  end
end

function M.apply(call, arguments)
  if not vim.bo[call.buf].modifiable then
    return say.warn('this buffer is not modifiable')
  end
  vim.lsp.util.apply_text_edits(arguments.edits, call.buf, call.client.offset_encoding)
end

function M.write_doc(call, place)
  local function insert(edit)
    M.apply(call, { edits = { edit } })
  end
  server.run(call.client, 'doc', place, M.while_unchanged(call.buf, insert))
end

function M.suggest_name(call, place)
  local function offer(found)
    if #found.names == 0 then
      return say.info('no name to suggest')
    end
    -- Sapflow does not know every reference, so the language's own server does the renaming.
    local renamer = vim.lsp.get_clients({ bufnr = call.buf, method = 'textDocument/rename' })[1]
    if not renamer then
      return say.info(('%s (no language server here can rename)'):format(table.concat(found.names, ', ')))
    end
    local function rename(name)
      local start = found.range.start
      renamer:request('textDocument/rename', {
        textDocument = vim.lsp.util.make_text_document_params(call.buf),
        position = places.position(renamer, call.buf, start.line, places.byte(call.client, place.uri, start)),
        newName = name,
      }, nil, call.buf)
    end
    vim.ui.select(
      found.names,
      { prompt = 'Rename to (generated)', kind = 'sapflow' },
      M.while_unchanged(call.buf, rename)
    )
  end
  server.run(call.client, 'names', place, M.while_unchanged(call.buf, offer))
end

return M
