-- What each word after :Sapflow does. Most get a `call`:
--   client, buf  the server and the buffer
--   place        the cursor, as the server's commands take it
--   selection    the lines given as a range, if any
--   words        the words that follow, as a list, and `has`, the same as a set
--   picks        whether to show results through vim.ui.select
local clones = require('sapflow.clones')
local edits = require('sapflow.edits')
local flow = require('sapflow.flow')
local search = require('sapflow.search')
local status = require('sapflow.status')

local FILTERS = { '--language=', '--path=' }

--- The filters among some words, and the other words as a query.
local function search_arguments(words)
  local filters, rest = { language = {}, path = {} }, {}
  for _, word in ipairs(words) do
    local name, value = word:match('^%-%-(%a+)=(.+)')
    table.insert(filters[name] or rest, filters[name] and value or word)
  end
  return { languages = filters.language, paths = filters.path, query = table.concat(rest, ' ') }
end

local function always()
  return true
end

-- `words` may follow, and any others too if `takes_text`. `needs_source` says whether the buffer must be a source
-- file. `alone` is for those that need no server.
return {
  search = {
    words = FILTERS,
    takes_text = true,
    run = function(call)
      local arguments = search_arguments(call.words)
      if arguments.query ~= '' then
        return search.query(call, arguments)
      end
      vim.ui.input({ prompt = 'Search the code for: ' }, function(query)
        if query and query:find('%S') then
          search.query(call, vim.tbl_extend('force', arguments, { query = query }))
        end
      end)
    end,
  },
  similar = {
    words = FILTERS,
    needs_source = always,
    run = function(call)
      local filters, cursor = search_arguments(call.words), call.place.position
      local range = call.selection or { start = cursor, ['end'] = cursor }
      search.similar(
        call,
        { uri = call.place.uri, range = range, languages = filters.languages, paths = filters.paths }
      )
    end,
  },
  clones = {
    words = { 'diff', 'here', 'rewritten' },
    needs_source = function(has)
      return has.diff or has.here
    end,
    run = function(call)
      if call.has.diff then
        clones.compare(call, call.place)
      elseif call.has.here then
        clones.of_function(call, call.place)
      else
        clones.all(call, { semantic = call.has.rewritten or false })
      end
    end,
  },
  flow = {
    words = { 'sources', 'uses' },
    needs_source = always,
    run = function(call)
      flow[call.has.uses and 'uses' or 'sources'](call, call.place)
    end,
  },
  translate = {
    words = { 'method', 'model', 'rules' },
    needs_source = always,
    run = function(call)
      require('sapflow.translation').open(call, {
        uri = call.place.uri,
        range = call.selection,
        position = call.has.method and call.place.position,
        engine = call.has.model and 'model' or call.has.rules and 'rules',
      })
    end,
  },
  repair = {
    needs_source = always,
    run = function(call)
      require('sapflow.repair').open(call, call.place)
    end,
  },
  doc = {
    needs_source = always,
    run = function(call)
      edits.write_doc(call, call.place)
    end,
  },
  name = {
    needs_source = always,
    run = function(call)
      edits.suggest_name(call, call.place)
    end,
  },
  status = { run = status.show },
  reindex = { run = status.reindex },
  pause = {
    alone = function()
      status.set_paused(true)
    end,
  },
  resume = {
    alone = function()
      status.set_paused(false)
    end,
  },
  restart = { alone = require('sapflow.server').restart },
  log = { alone = require('sapflow.log').open },
}
