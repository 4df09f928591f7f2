local hand, items = require "chamfer.hand", require "chamfer.items"
local cases = {}

---@param camera Entity
---@param stack? Stack.Input
---@param steps integer
local function hold(camera, stack, steps)
    for _ = 1, steps do
        hand.hold(camera, stack)
        test.wait()
    end
end

local function blocks()
    local names = {}
    for _, block in scene.each("block") do names[#names + 1] = block.a end
    return table.concat(names, " ")
end

function cases.a_change_of_item_happens_out_of_sight_and_leaves_nothing_behind()
    local camera = scene.spawn { camera = {} }
    hold(camera, "stone 5", 1)
    assert(blocks() == "stone" and hand.entity.parent == camera and hand.entity.held.active)
    hold(camera, { item = "stone", count = 4 }, 3)
    assert(hand.entity.transform.position:distance(hand.place) < 1e-6)
    while blocks() == "stone" do hold(camera, "dirt", 1) end
    assert(blocks() == "dirt" and hand.entity.transform.position.y < hand.place.y - 0.5)
    hold(camera, nil, 20)
    assert(blocks() == "" and hand.entity.transform.position:distance(hand.place) < 1e-6)
    hand.hold(nil)
    assert(not hand.entity and #camera:children() == 0)
    hold(camera, "dirt", 1)
    scene.clear()
    hold(scene.spawn { camera = {} }, "ore", 1)
    assert(blocks() == "ore")
end

function cases.a_swing_runs_to_its_end_and_waits_for_a_paused_scene()
    local camera = scene.spawn { camera = {} }
    local rests = 0
    hold(camera, "stone", 1)
    for _ = 1, 45 do
        hand.swing()
        hold(camera, "stone", 1)
        if hand.entity.transform.position:distance(hand.place) < 1e-6 then rests = rests + 1 end
    end
    assert(rests == 3)
    hand.swing()
    hold(camera, "stone", 4)
    local before = hand.entity.transform.position
    scene.paused = true
    hold(camera, "stone", 4)
    assert(hand.entity.transform.position == before and before:distance(hand.place) > 0.1)
end

function cases.a_model_is_fitted_to_a_metre()
    items.define { name = "wedge", model = "wedge.obj" }
    local low, high = scene.spawn((hand.look("wedge"))).model:bounds()
    assert(low:distance(vec3(-0.5, -0.25, -0.125)) < 1e-4 and high:distance(-low) < 1e-4)
end

return cases
