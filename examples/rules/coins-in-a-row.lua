-- A scoring game: take the coin at either end of the row, and keep it.
function moves(row)
  if #row == 0 then return finish(0) end
  for _, at in ipairs({ 1, #row }) do
    local rest = copy(row)
    local coin = table.remove(rest, at)
    move(rest):gain(coin)
  end
end
