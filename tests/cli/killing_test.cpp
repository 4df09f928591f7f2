#include <csignal>
#include <random>
#include <thread>

#include "support/process.hpp"
#include "support/sanitizers.hpp"

namespace chamfer::test {
namespace {

// Each run counts what the last one left, and then moves it about until it is killed.
constexpr std::string_view shuffler = R"(
    local inventory = require "chamfer.inventory"
    local drops = require "chamfer.drops"
    world.material { name = "ore" }; world.material { name = "rock" }; world.material { name = "gravel", falls = true }
    -- Gravel takes an item along as it falls, and its timer hands that back.
    world.rules("gravel", { timer = function(x, y, z)
        inventory.add(world.state.pocket, "ore " .. world.data(x, y, z).load)
        world.set(x, y, z, nil)
    end })
    drops.lifetime = math.huge
    local post = scene.spawn { anchor = { radius = 70 } }
    if not world.open("slot") then
        world.state.pocket, world.state.moves = inventory.new(4), 0
        inventory.add(world.state.pocket, "ore 100")
        for x = -60, 60, 40 do world.data(x, 1, 0).chest = inventory.new(2) end
        world.fill(-64, -1, 10, 64, -1, 30, "rock")
        world.save()
    end
    local pocket = world.state.pocket

    local function count()
        local total = inventory.count(pocket)
        for x = -60, 60, 40 do
            total = total + inventory.count(world.data(x, 1, 0).chest)
            for z = 0, 7 do total = total + (world.get(x, 0, z) and 1 or 0) end
        end
        for _, entity in ipairs(scene.all("persistent")) do total = total + (entity.script.stack or entity.script).count end
        return total
    end

    local function move(x, z)
        local kind, chest = math.random(8), world.data(x, 1, 0).chest
        local lying = scene.near(vec3(x, 0, 0), 9, "persistent")[1]
        local thrown = drops.near(vec3(x, 0, 20), 6)[1]
        if kind == 7 then
            if world.get(x, 3, 10 + z) or not inventory.remove(pocket, "ore") then return end
            world.set(x, 3, 10 + z, "gravel")
            world.data(x, 3, 10 + z).load = 1
            world.timer(x, 3, 10 + z, 0.8)
        elseif kind == 8 and thrown then
            inventory.add(pocket, thrown.script.stack)
            thrown:destroy()
        elseif kind == 8 then
            if inventory.remove(pocket, "ore 3") then drops.spawn("ore 3", vec3(x, 1, 20)) end
        elseif kind == 1 then
            inventory.perform("move", { from = pocket, slot = math.random(4), to = chest, count = 3 })
        elseif kind == 2 then
            inventory.perform("quick_move", { from = chest, slot = math.random(2), to = pocket })
        elseif kind == 3 and world.get(x, 0, z) then
            world.set(x, 0, z, nil)
            inventory.add(pocket, "ore")
        elseif kind == 3 and inventory.remove(pocket, "ore") then
            world.set(x, 0, z, "ore")
        elseif kind == 4 and inventory.remove(pocket, "ore 2") then
            scene.spawn { persistent = {}, transform = { position = vec3(x, 0, z) }, script = { source = "heap.lua" } }
        elseif kind == 5 and lying then
            inventory.add(pocket, "ore " .. lying.script.count)
            lying:destroy()
        elseif lying then
            lying.transform.position = vec3(math.random(0, 3) * 40 - 60, 0, z)
        end
    end

    function game.update()
        -- By then all gravel has handed its item back; until then, some may be in the air.
        if game.frame < 200 then return end
        if game.frame == 200 then
            post.anchor.radius = 24
            return print(count(), world.state.moves)
        end
        for _ = 1, 4 do move(math.random(0, 3) * 40 - 60, math.random(0, 7)) end
        world.state.moves = world.state.moves + 4
        post.transform.position = vec3(math.random(-60, 60), 0, 0)
        world.save_soon()
    end
)";

}  // namespace

TEST(Killing, ItemsMovedBetweenChestsTheGroundAndPocketsAlwaysAddUp) {
    const Scratch game, home;
    game.write("main.lua", shuffler);
    game.write("heap.lua", "return { fields = { count = 2 } }");
    std::mt19937 random(1);
    std::set<std::string> saves_found;
    const int kills = is_sanitized ? 12 : 200;
    for (int kill = 0; kill <= kills; ++kill) {
        Process run = start_chamfer(
            {"run", game.path(), "--headless", "--frames", "100000000", "--seed", std::to_string(kill)}, home.path());
        for (int wait = 0; wait < 60'000 && !run.out().contains('\n') && !run.err().contains("error"); ++wait)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        std::this_thread::sleep_for(std::chrono::microseconds(random() % (is_sanitized ? 400'000 : 30'000)));
        run.signal(SIGKILL);
        const Outcome killed = run.wait();
        ASSERT_TRUE(killed.status == 128 + SIGKILL && killed.out.starts_with("100\t"))
            << kill << ": " << killed.out << killed.err;
        saves_found.insert(killed.out);
    }
    EXPECT_GT(std::ssize(saves_found), kills / 10);
}

}  // namespace chamfer::test
