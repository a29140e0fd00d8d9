-- Uses the open file as an author would, and prints what the editor then shows.

local shown = {}
local function rules()
  return vim.tbl_map(function(found) return found.code end, vim.diagnostic.get(0))
end
local function wait_for(condition) assert(vim.wait(20000, condition), 'the editor waited in vain') end

wait_for(function() return #rules() > 0 end)
shown.findings = rules()
wait_for(function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0 end)
shown.hints = vim.tbl_map(function(hint) return hint.inlay_hint.label end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
table.sort(shown.hints)

vim.fn.search('recipt')
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find('Change') end })
wait_for(function() return #rules() == 0 end)
shown.fixed = vim.trim(vim.fn.getline('.'))

vim.lsp.buf.definition()
wait_for(function() return vim.fn.getline('.'):find('id="receipt"') end)

vim.fn.append('.', '🧾<p [text]="order. ')
vim.cmd('normal! j$')
local answers = vim.lsp.buf_request_sync(0, 'textDocument/completion', vim.lsp.util.make_position_params(0, 'utf-16'), 20000)
shown.choices = vim.tbl_map(function(item) return item.label end, answers[1].result)

io.stdout:write(vim.json.encode(shown))
