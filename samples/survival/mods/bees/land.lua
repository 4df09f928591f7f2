-- Wild hives stand where there are flowers.
return function(land)
    for _, biome in ipairs(land.biomes) do
        if biome.name == "meadow" or biome.name == "steppe" then table.insert(biome.plants, { material = "bees:hive", chance = 0.0006 }) end
    end
end
