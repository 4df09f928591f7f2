-- The way home: the steps that teach the game, and the parts that the balloon needs. All players share them.
local journal = {}

--- A step is done once its `deed` has been done `count` times, or that many of its `item` have been got.
--- `makes` is what the recipe book points to, and `mark` the place that the HUD does.
---@type { title: string, hint: string, icon: string, count: integer, deed: string?, item: string?, makes: string[]?, mark: string? }[]
journal.steps = {
    { title = "Fell a tree", item = "log", count = 4, icon = "log", mark = "tree",
      hint = "Hold {fire} on a trunk, and pick up the logs." },
    { title = "Set up a workbench", deed = "placed bench", count = 1, icon = "bench", makes = { "bench", "planks" },
      hint = "Press {bag} to make planks and a workbench. Take it in hand, and place it with {use}." },
    { title = "Quarry stone", item = "cobble", count = 8, icon = "wooden_pick", makes = { "wooden_pick", "stick" }, mark = "mine",
      hint = "Make a wooden pick at the workbench. There are rocks by the old mine." },
    { title = "Raise four walls", deed = "wall", count = 20, icon = "planks", makes = { "planks", "plaster" },
      hint = "Murks come out at night. Build a ring of at least 20 blocks, two or three high, with a doorway." },
    { title = "Hang a door", deed = "room", count = 1, icon = "door", makes = { "door" },
      hint = "Close the ring with it, leaving no gap in the top row. Murks cannot open doors." },
    { title = "Put a roof on", deed = "roof", count = 16, icon = "shingles", makes = { "shingles", "thatch" },
      hint = "Take shingles or thatch in hand, aim at a wall, and press {use}." },
    { title = "Light the mine", deed = "mine_light", count = 3, icon = "torch", makes = { "torch" }, mark = "mine",
      hint = "Dig coal for torches, and stand them deep in the dark. No murk appears in the light." },
    { title = "Smelt iron", item = "ingot", count = 3, icon = "ingot", makes = { "pick", "furnace" }, mark = "cavern",
      hint = "Dig ore with a stone pick. Put it into a furnace, with coal or wood." },
    { title = "Lead water to a field", deed = "wet_field", count = 4, icon = "hoe", makes = { "hoe", "pail" }, mark = "pond",
      hint = "Dig a ditch from the pond, and till the grass beside it with a hoe." },
    { title = "Harvest wheat", item = "grain", count = 6, icon = "grain",
      hint = "Tall grass gives seeds. Sow them on the field, and wait until the ears are golden." },
    { title = "Tame two sheep", deed = "tame_sheep", count = 2, icon = "fence", makes = { "fence", "gate" },
      hint = "Sheep follow grain. Lead them into a pen, and feed them with {use}." },
    { title = "Shear them", item = "wool", count = 6, icon = "shears", makes = { "shears" },
      hint = "Wool grows back. It makes cloth, and a bed." },
    { title = "Find a sunstone", item = "sunstone", count = 1, icon = "sunstone", makes = { "iron_pick" }, mark = "cavern",
      hint = "It grows at the bottom of the mine. Only an iron pick frees it." },
    { title = "Last the night", deed = "dawn", count = 1, icon = "bed", makes = { "bed", "campfire" },
      hint = "Stay indoors or in the light until dawn. A bed makes the night short." },
    { title = "Mend the balloon", deed = "fitted", count = 5, icon = "burner", makes = { "rope", "cloth", "burner", "bread" }, mark = "balloon",
      hint = "Press {use} on the basket to see what it needs." },
    { title = "Fly home", deed = "flight", count = 1, icon = "cloth", mark = "balloon",
      hint = "The wind is fair. Cast off when everyone is ready." },
}

journal.parts = {
    { name = "Basket", item = "planks", count = 8 },
    { name = "Rigging", item = "rope", count = 3 },
    { name = "Envelope", item = "cloth", count = 3 },
    { name = "Burner", item = "burner", count = 1 },
    { name = "Provisions", item = "bread", count = 3 },
}

---@param step table
---@param deeds table<string, integer>
---@return integer
function journal.progress(step, deeds) return math.min(deeds[step.deed or step.item] or 0, step.count) end

--- The first step that is not done.
---@param deeds table<string, integer>
---@return table?
function journal.current(deeds)
    for _, step in ipairs(journal.steps) do
        if journal.progress(step, deeds) < step.count then return step end
    end
end

return journal
