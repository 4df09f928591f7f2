// What a server sends to a player.
#include "sim/together/client.hpp"

#include "net/local_link.hpp"
#include "present/presentation.hpp"
#include "together.hpp"

void chamfer::fuzz::feed(Input input) {
    static Jobs jobs(1);
    static const sim::Project project = game_of("return", R"(
        net.on("say", function(data) game.state.said = data end)
        function game.update()
            local me = net.player.entity
            if me and me.character then me.character:move(vec3(1, 0, 0)) end
            if #world.materials() > 0 then world.set(game.frame % 3, 0, 0, world.materials()[1]) end
        end)");
    auto [near_end, far_end] = net::LocalNetwork().connect();
    sim::Client client(jobs, project, {.save_folder = folder()}, std::move(near_end), "ann");
    client.load({64, 36}).value();
    // A server can end its player's game with an error, as by naming a generator that fails.
    bool is_sound = true;
    send_packets(input, *far_end, [&] { is_sound = is_sound && client.step({.screen = {64, 36}}); });
    if (is_sound) present::Presentation(client.game()).frame(0.5f);
}
