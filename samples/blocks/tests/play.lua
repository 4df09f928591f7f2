-- Run these with: chamfer test .
local hero, rig = assert(scene.find("hero")), assert(scene.find("camera")).camera_rig

--- A floor in the sky, so that the tests do not depend on the landscape.
local function stand_on_a_floor()
    world.fill(-8, 199, -8, 8, 199, 8, "stone")
    hero.transform.position, rig.yaw, rig.pitch = vec3(0.5, 200, 0.5), 0, -40
    test.wait(0.5)
end

return {
    ["the hero starts on dry land"] = function()
        local start = hero.transform.position
        test.wait(1)
        assert(hero.character.grounded and not hero.character.swimming)
        assert(hero.transform.position:distance(start) < 1)
    end,

    ["one click builds a ramp that the hero can walk up, whichever way he faces"] = function()
        for yaw = 0, 270, 90 do
            stand_on_a_floor()
            rig.yaw = yaw
            test.wait()
            test.press("ramp")
            test.hold("up")
            test.wait_until(function() return hero.transform.position.y > 200.9 end, 2)
            test.release("up")
        end
    end,

    ["granite cracks twice before it breaks"] = function()
        stand_on_a_floor()
        world.fill(-8, 199, -8, 8, 199, 8, "granite")
        test.wait()
        local x, y, z = game.state.outline.transform.position:unpack()
        for blow = 1, 3 do
            test.press("fire")
            test.wait()
            assert(game.state.cracks.mesh.visible == (blow < 3) and (world.get(x, y, z) == nil) == (blow == 3))
        end
    end,

    ["the ghost shows where a cube goes, and digging takes it away"] = function()
        stand_on_a_floor()
        test.press("next")
        local x, y, z = game.state.ghost.transform.position:floor():unpack()
        test.press("use")
        assert(assert(world.get(x, y, z)).b == "masonry")
        test.wait()
        test.press("fire")
        assert(world.get(x, y, z) == nil)
    end,
}
