// What a player sends to a server, which nothing may end.
#include "sim/together/server.hpp"

#include "net/local_link.hpp"
#include "together.hpp"

void chamfer::fuzz::feed(Input input) {
    static Jobs jobs(1);
    static const sim::Project project = game_of(R"(
        world.material { name = "stone" }
        world.fill(-4, -1, -4, 4, -1, 4, "stone")
        scene.spawn { body = { motion = "kinematic", velocity = vec3(1, 0, 0) } }
        function game.join(player) player.entity = scene.spawn { character = {} } end
        net.on("dig", function(at, player) if player:can_reach(at.x, at.y, at.z) then world.set(at.x, at.y, at.z) end end)
        net.on("say", function(data, player) player.data.said = data net.send("say", data) net.show("said", data) end)
        net.on("shoot", function(way, player) player:as_seen(physics.raycast, vec3(), way, 9) end))",
                                                "return");
    sim::Server server(jobs, project, {.save_folder = folder()});
    server.load({64, 36}, {}).value();
    auto [near_end, far_end] = net::LocalNetwork().connect();
    server.admit(std::move(far_end), {.name = "ann"});
    send_packets(input, *near_end, [&] {
        server.collect();
        server.step().value();
    });
    server.close().value();
}
