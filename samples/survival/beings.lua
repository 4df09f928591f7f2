-- The entities that can be aimed at, by name: the radius of a ball at their feet, and what a click on them does. A mod can add its own.
---@type table<string, { radius: number, use: string? }>
return {
    sheep = { radius = 0.65, use = "Tend" },
    hen = { radius = 0.4, use = "Tend" },
    murk = { radius = 0.9 },
    lurker = { radius = 0.9 },
    balloon = { radius = 1.5, use = "Look over the balloon" },
}
