-- One large cycle whose matrix fills in badly. A 1 steps towards the end at 0; other rolls jump far.
players = 1
options = { size = 200 }
function moves(square)
  for face = 1, square > 0 and 6 or 0 do
    roll(1)
    if face == 1 then move(square - 1) else move((face * square ^ 2 + 7 * square + face ^ 2) % options.size + 1) end
  end
end
