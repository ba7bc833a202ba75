-- Takes over the commands of the server's code actions, so that their results open in this plugin's views.

local function handled_by(module, name)
  return function(command, context)
    local call = { client = vim.lsp.get_client_by_id(context.client_id), buf = context.bufnr }
    require('sapflow.' .. module)[name](call, vim.tbl_extend('force', command.arguments[1], { show = false }))
  end
end

return {
  ['sapflow.similar'] = handled_by('search', 'similar'),
  ['sapflow.clones.semantic'] = handled_by('clones', 'of_function'),
  ['sapflow.clones.diff'] = handled_by('comparison', 'open'),
  ['sapflow.flow.sources'] = handled_by('flow', 'sources'),
  ['sapflow.flow.uses'] = handled_by('flow', 'uses'),
  ['sapflow.translate'] = handled_by('translation', 'open'),
  ['sapflow.repair'] = handled_by('repair', 'open'),
  ['sapflow.doc'] = handled_by('edits', 'write_doc'),
  ['sapflow.names'] = handled_by('edits', 'suggest_name'),
  ['sapflow.edit'] = handled_by('edits', 'apply'),
}
