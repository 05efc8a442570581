-- Project Euler's problem 260: take equally many stones from one, two or all three piles.
function moves(a, b, c)
  for piles = 1, 7 do
    local from_a, from_b, from_c = piles % 2, piles // 2 % 2, piles // 4
    local take = 1
    while take * from_a <= a and take * from_b <= b and take * from_c <= c do
      move(a - take * from_a, b - take * from_b, c - take * from_c)
      take = take + 1
    end
  end
end

function canonical(a, b, c)
  return table.unpack(sorted({ a, b, c }))
end
