return function(box)
    for x = box.x0, box.x1 do world.fill(x, -64, box.z0, x, (x + box.seed + box.params.shift) % 5, box.z1, "stone") end
end
