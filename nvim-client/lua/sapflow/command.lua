-- Parses and completes :Sapflow.
local places = require('sapflow.places')
local say = require('sapflow.say')
local server = require('sapflow.server')
local subcommands = require('sapflow.subcommands')

local M = {}

local NAMES = vim.fn.sort(vim.tbl_keys(subcommands))

local function accepts(subcommand, word)
  return subcommand.takes_text or vim.list_contains(subcommand.words or {}, word:match('^(.-=).') or word)
end

local function whole_lines(client, buf, first, last)
  return {
    start = { line = first, character = 0 },
    ['end'] = places.position(client, buf, last, #places.text(buf, last)),
  }
end

function M.run(typed)
  local name, words, has = typed.fargs[1] or 'status', vim.list_slice(typed.fargs, 2), {}
  local subcommand = subcommands[name]
  if not subcommand then
    return say.warn(('there is no command `%s`; see :help :Sapflow'):format(name))
  end
  for _, word in ipairs(words) do
    if not accepts(subcommand, word) then
      return say.warn(('`%s` does not take `%s`; see :help :Sapflow-%s'):format(name, word, name))
    end
    has[word] = true
  end
  if subcommand.alone then
    return subcommand.alone()
  end
  local buf, cursor = vim.api.nvim_get_current_buf(), vim.api.nvim_win_get_cursor(0)
  if subcommand.needs_source and subcommand.needs_source(has) and not server.reads(buf) then
    return say.warn(('`%s` needs a source file in a language that Sapflow reads'):format(name))
  end
  server.with_client(buf, function(client)
    if not vim.api.nvim_buf_is_valid(buf) then
      return
    end
    subcommand.run({
      client = client,
      buf = buf,
      place = { uri = places.uri(buf), position = places.position(client, buf, cursor[1] - 1, cursor[2]) },
      selection = typed.range > 0 and whole_lines(client, buf, typed.line1 - 1, typed.line2 - 1) or nil,
      words = words,
      has = has,
      picks = typed.bang,
    })
  end)
end

--- `line` is the command line up to the cursor, and `lead` its last word.
function M.complete(lead, line)
  local name = line:match('%f[%a]S%a*!?%s+(%S+)%s')
  local choices = not name and NAMES or vim.tbl_get(subcommands, name, 'words') or {}
  return vim.tbl_filter(function(choice)
    return vim.startswith(choice, lead)
  end, choices)
end

return M
