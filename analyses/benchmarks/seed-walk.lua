-- The built-in game seed-walk. `previous` is the hole of the last pick, or 0 before the first.
function moves(holes, previous)
  for at = 1, #holes do
    if holes[at] > 0 and (previous == 0 or math.abs(at - previous) == 1) then
      local fewer = copy(holes)
      fewer[at] = fewer[at] - 1
      move(fewer, at)
    end
  end
end
