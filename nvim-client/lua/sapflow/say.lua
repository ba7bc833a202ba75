local M = {}

function M.info(text)
  vim.notify('Sapflow: ' .. text)
end

function M.warn(text)
  vim.notify('Sapflow: ' .. text, vim.log.levels.WARN)
end

--- "1 file", "2 files".
function M.count(number, noun)
  return ('%d %s%s'):format(number, noun, number == 1 and '' or 's')
end

function M.percent(fraction)
  return ('%.0f%%'):format(100 * fraction)
end

--- Pads to a width on the screen, which string.format cannot.
function M.padded(text, width)
  return text .. (' '):rep(width - vim.api.nvim_strwidth(text))
end

return M
