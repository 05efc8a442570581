-- A list, and symmetry: Moore's Nim, in which a move takes from one heap or from two.
function moves(heaps)
  for i = 1, #heaps do
    for rest = 0, heaps[i] - 1 do
      local after = copy(heaps)
      after[i] = rest
      move(after)
      for j = i + 1, #heaps do
        for other = 0, heaps[j] - 1 do
          after[j] = other
          move(after)
        end
        after[j] = heaps[j]
      end
    end
  end
end

function canonical(heaps) return sorted(heaps) end
