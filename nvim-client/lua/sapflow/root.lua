-- Which folder is a buffer's project.
local M = {}

-- An earlier marker wins, so that a repository of many packages is one project.
local MARKERS = {
  'sapflow.toml',
  '.git',
  '.jj',
  '.hg',
  '.svn',
  'pyproject.toml',
  'package.json',
  'go.mod',
  'Cargo.toml',
  'pom.xml',
  'settings.gradle',
  'settings.gradle.kts',
  'composer.json',
  'Gemfile',
}

function M.contains(folder, path)
  return vim.fs.relpath(vim.uv.fs_realpath(folder) or folder, vim.uv.fs_realpath(path) or path) ~= nil
end

--- The marked folders around a buffer, best first. The home folder is no project, even if it holds a repository.
function M.candidates(buf, markers)
  local name = vim.api.nvim_buf_get_name(buf)
  local is_file = name ~= '' and vim.bo[buf].buftype == '' and not name:find('^%a[%w+.-]*://')
  -- A translation has no name, and belongs with its source.
  local path = is_file and name or vim.b[buf].sapflow_beside or vim.fs.joinpath(vim.fn.getcwd(), 'unnamed')
  local found = {}
  for _, marker in ipairs(markers or MARKERS) do
    local folder = vim.fs.root(path, marker)
    if folder and not M.contains(folder, vim.uv.os_homedir()) then
      table.insert(found, folder)
    end
  end
  return found
end

--- Nil for a file that belongs to no project.
function M.of(buf)
  return M.candidates(buf, vim.lsp.config.sapflow.root_markers)[1]
end

return M
