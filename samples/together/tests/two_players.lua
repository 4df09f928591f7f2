-- Run these with: chamfer test .
local BAD_LINK = { delay = 0.075, loss = 0.05 }
local WHERE = "for _, player in ipairs(net.players()) do if player.name == ... then return player.entity.transform.position end end"
local MATERIAL_AT = "local cell = world.get((...):unpack()) return cell and (cell.a or cell.b)"

return {
    ["two players see each other walk, build and dig"] = function()
        local ann, bob = test.join("ann", BAD_LINK), test.join("bob", BAD_LINK)
        test.wait(1)
        local start = ann:run(WHERE, "ann")
        ann:hold("right")
        test.wait(0.5)
        ann:release("right")
        ann:run("game.state.camera.camera_rig.pitch = -35")
        test.wait(1.5)
        assert(ann:run(WHERE, "ann"):distance(start) > 1)
        assert(bob:run(WHERE, "ann") == ann:run(WHERE, "ann"))

        local aim = ann:run("local eye = game.state.camera.transform return world.raycast(eye.position, eye:forward()).place")
        local cell = vec3(aim.x, aim.y, aim.z)
        ann:press("use")
        assert(ann:run(MATERIAL_AT, cell) == "planks", "the builder sees it in the same step")
        test.wait(1.5)
        assert(bob:run(MATERIAL_AT, cell) == "planks" and ann:run(MATERIAL_AT, cell) == "planks")
        assert(ann:run("net.shown('built')") == 1 and bob:run("net.shown('built')") == 0)

        bob:run("require('trowel').make { at = ... }", cell)
        test.wait(1.5)
        assert(not ann:run(MATERIAL_AT, cell) and not test.server(MATERIAL_AT, cell))
    end,

    ["what one types, the other reads"] = function()
        local ann = test.join("ann", BAD_LINK)
        test.press("t")
        test.wait()
        test.type("hello ann")
        test.press("enter")
        test.wait(1)
        local line = ann:run("local lines = require('chamfer.chat').lines return lines[#lines]")
        assert(line.name == "player" and line.text == "hello ann")
    end,

    ["tab lists the players, and escape offers to host and to join"] = function()
        test.join("ann", BAD_LINK)
        test.hold("players")
        test.wait(0.2)
        assert(test.find("ann"))
        test.release("players")
        test.press("escape")
        test.wait()
        assert(test.find("Connect"))
    end,

    ["what is out of reach comes back"] = function()
        local ann = test.join("ann", BAD_LINK)
        test.wait(0.5)
        local deep = ann:run(WHERE, "ann"):floor() - vec3(0, 20, 0)
        local material = assert(ann:run(MATERIAL_AT, deep))
        ann:run("require('trowel').make { at = ... }", deep)
        assert(not ann:run(MATERIAL_AT, deep))
        test.wait(1.5)
        assert(ann:run(MATERIAL_AT, deep) == material)
    end,

    ["a player comes back where they left"] = function()
        local ann = test.join("ann", BAD_LINK)
        test.wait(0.5)
        ann:hold("left")
        test.wait(0.5)
        ann:release("left")
        test.wait(1)
        local left_at = ann:run(WHERE, "ann")
        ann:leave()
        test.wait(0.5)
        ann = test.join("ann", BAD_LINK)
        test.wait(0.5)
        assert(ann:run(WHERE, "ann"):distance(left_at) < 0.01)
    end,
}
