local sheep = { fields = { wool = { default = 3, shared = true }, secret = "hay" } }

function sheep:load() game.state.sheep_runs_here = true end

return sheep
