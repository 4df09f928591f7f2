#pragma once

#include <csignal>
#include <regex>

#include "support/process.hpp"
#include "support/relay.hpp"

namespace chamfer::test {

/// A small game, its server, and players who join that over loopback: each a program of its own.
class Online : public testing::Test {
protected:
    Online() {
        folder.write("game/game.json", R"({"title": "Yard", "server": "server.lua"})");
        folder.write("game/server.lua", R"(
            local chat = require "chamfer.chat"
            world.material { name = "stone" }
            function game.load() if not world.open("yard") then world.fill(-40, -2, -40, 40, -1, 40, "stone") end end
            function game.join(player)
                player.data.visits = (player.data.visits or 0) + 1
                player.entity = player.entity or scene.spawn { character = {} }
                net.send("visits", player.data.visits, player)
            end
            net.on("dig", function(at) world.set(at.x, at.y, at.z, nil) print("dug") end)
            net.on("console", function(line) print("told " .. line.text) end))");
        play(R"(net.on("visits", function(count) print("visit " .. count) end))");
    }

    void play(std::string_view main) const { folder.write("game/main.lua", main); }

    /// A program of someone who has a home of their own.
    [[nodiscard]] std::unique_ptr<Process> start(const std::string& who,
                                                 const std::vector<std::string>& command) const {
        return std::make_unique<Process>(
            command,
            std::vector<std::string>{"DISPLAY=", "WAYLAND_DISPLAY=", "XDG_DATA_HOME=" + (folder / who).string(),
                                     "XDG_CACHE_HOME=" + (folder / who / "cache").string()});
    }

    void wait_for(std::unique_ptr<Process> started) {
        server = std::move(started);
        std::smatch found;
        std::string log;
        ASSERT_TRUE(soon([&] {
            return std::regex_search(log = server->err(), found, std::regex(R"(listening on 127\.0\.0\.1:(\d+)\n)"));
        })) << log;
        address = loopback(std::stoi(found[1]));
    }

    void serve(const std::vector<std::string>& more = {}) {
        std::vector<std::string> command{program,        "serve",      folder / "game", "--listen",
                                         address.text(), "--save-dir", folder / "saves"};
        command.insert(command.end(), more.begin(), more.end());
        wait_for(start("owner", command));
    }

    [[nodiscard]] std::unique_ptr<Process> join(const std::string& name, int frames = 7200,
                                                std::optional<Address> at = {}) const {
        return start(name, {program, "join", at.value_or(address).text(), "--name", name, "--accept", "--headless",
                            "--frames", std::to_string(frames)});
    }

    static bool prints(const Process& process, std::string_view text) {
        return soon([&] { return process.out().contains(text); });
    }

    Scratch folder;
    Path program = program_path().parent_path().parent_path() / "chamfer";
    Address address = loopback();
    std::unique_ptr<Process> server;
};

}  // namespace chamfer::test
