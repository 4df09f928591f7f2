#pragma once

#include "core/log.hpp"
#include "net/local_link.hpp"
#include "sim/session.hpp"
#include "sim/together/client.hpp"
#include "sim/together/server.hpp"
#include "support/folders.hpp"

namespace chamfer::test {

inline constexpr net::Conditions bad_link{.delay_seconds = 0.075, .loss = 0.05};

/// A server in a scratch folder, and players who join it through memory.
class Party {
public:
    Scratch folder;
    std::string printed, logged;
    Jobs jobs{1};
    sim::SessionOptions options{.save_folder = folder / "saves",
                                .print = [this](std::string_view text) { printed += text; },
                                .serves_only = true};
    net::LocalNetwork network;
    std::unique_ptr<sim::Session> session;
    std::vector<std::unique_ptr<sim::Client>> clients;

    Party(std::string_view server_lua, std::string_view main_lua = "game.state.heard = {}") {
        folder.write("game.json", R"({"server": "server.lua"})");
        folder.write("server.lua", server_lua);
        folder.write("main.lua", main_lua);
    }

    /// Afresh, with the same saves.
    void start() {
        clients.clear();
        session.reset();
        session = must(sim::Session::open(jobs, must(sim::Project::open(folder.path())), options));
        must(session->load({64, 36}));
    }

    /// The far end of a link whose player has joined.
    std::unique_ptr<net::Link> connect(const std::string& name, net::Conditions conditions = {}) {
        conditions.seed = ++links_;
        auto [near_end, far_end] = network.connect(conditions);
        session->server()->admit(std::move(far_end), {.name = name});
        return std::move(near_end);
    }

    sim::Client& join(const std::string& name, const net::Conditions& conditions = bad_link) {
        const script::RunInfo run{.save_folder = folder / name, .seed = links_, .print = [](std::string_view) {}};
        auto client =
            std::make_unique<sim::Client>(jobs, session->game().project, run, connect(name, conditions), name);
        if (options.extend) options.extend(client->game());
        must(client->load({64, 36}));
        return *clients.emplace_back(std::move(client));
    }

    void step(int count = 1) {
        for (int i = 0; i < count; ++i) {
            must(session->step());
            network.step();
            for (const auto& client : clients) must(client->step({.screen = {64, 36}}));
        }
    }

    std::string on_server(const std::string& line) const { return must(session->truth().host.evaluate(line)); }

private:
    std::uint64_t links_ = 0;
    log::Listener listener_{[this](log::Level, std::string_view line) { (logged += line) += '\n'; }};
};

inline std::string on(sim::Client& client, const std::string& line) {
    return must(client.game().host.evaluate(line));
}

/// Walkers on a floor, who say what they dig.
inline constexpr std::string_view digging_server = R"(
    world.open("world")
    world.material { name = "stone" }
    if not world.get(0, -3, 0) then world.fill(-40, -3, -40, 40, -1, 40, "stone") end
    function game.join(player)
        player.data.visits = (player.data.visits or 0) + 1
        player.entity = player.entity or scene.spawn { character = {}, transform = { position = vec3(#net.players(), 0, 0) } }
    end
    function game.leave(player) print("left", player.name, player.ping, player.entity.transform.position) end
    net.on("dig", function(at, player)
        world.set(at.x, -1, at.z, nil)
        player.data.dug = (player.data.dug or 0) + 1
        print(player.name, at, math.random(99))
    end))";

inline constexpr std::string_view digging_player = R"(
    function game.update()
        local me = net.player.entity
        if not me or game.frame % 30 ~= 0 then return end
        me.character:move(vec3(math.random(-4, 4), 0, math.random(-4, 4)))
        me.character:jump()
        net.send("dig", me.transform.position:floor())
    end)";

}  // namespace chamfer::test
