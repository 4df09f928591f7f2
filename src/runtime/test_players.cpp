#include "runtime/test_players.hpp"

#include "script/bind.hpp"
#include "sim/together/client.hpp"
#include "sim/together/server.hpp"

namespace chamfer::runtime {
namespace {

/// An entity is another one in each simulation, with the same id.
Value unpinned(Value value) {
    scene::each_entity_in(value, [](Value& entity) { entity.get<EntityId>()->life = 0; });
    return value;
}

}  // namespace

struct TestPlayers::Guest {
    TestDriver driver;
    std::unique_ptr<sim::Client> client;
    Value runner;
    bool has_loaded = false;
    std::optional<std::string> parting;
};

struct TestPlayers::Joining {
    double delay_seconds = 0;
    double loss = 0;
    bool is_operator = false;

    static constexpr auto fields() {
        return std::tuple{Field{"delay", &Joining::delay_seconds, "", {.min = 0, .max = 2}},
                          Field{"loss", &Joining::loss, "", {.min = 0, .max = 0.9}},
                          Field{"is_operator", &Joining::is_operator, ""}};
    }
};

TestPlayers::TestPlayers(Jobs& jobs, sim::Session& session, sim::Extension extend)
    : jobs_(jobs), session_(session), extend_(std::move(extend)) {}
TestPlayers::~TestPlayers() = default;

Result<std::size_t> TestPlayers::join(const std::string& name, const Joining& how) {
    auto [near_end, far_end] = network_.connect({how.delay_seconds, how.loss, guests_.size() + 1});
    session_.server()->admit(std::move(far_end), {.name = name, .is_operator = how.is_operator});
    script::RunInfo run = session_.game().run;
    run.save_folder = run.save_folder.parent_path() / fmt::format("guest-{}", guests_.size());
    run.seed += guests_.size() + 1;
    run.is_drawn = false;
    Guest& guest = *guests_.emplace_back(std::make_unique<Guest>());
    guest.client = std::make_unique<sim::Client>(jobs_, session_.game().project, run, std::move(near_end), name);
    guest.driver.compare_picture = [](const std::string&) { return fail("only the test's own player has a picture"); };
    bind_testing(guest.client->game(), guest.driver);
    if (extend_) extend_(guest.client->game());
    return guests_.size() - 1;
}

Result<Value> TestPlayers::run_in(sim::Simulation& game, Value& runner, const std::string& code, Value arguments) {
    if (runner.is_null()) runner = TRY(game.host.run_bundled("test.lua"));
    return script::as_callback(runner["evaluate"])->call({code, unpinned(std::move(arguments))}).transform(unpinned);
}

Result<> TestPlayers::start() {
    const auto with_server = [this]() -> Result<> {
        if (session_.server() != nullptr) return {};
        return fail("this game has no server", R"(put "server": "server.lua" into game.json)");
    };
    const auto playing = [this](std::size_t index) -> Result<Guest*> {
        Guest& guest = *guests_[index];
        if (guest.parting) return fail("this player has gone: " + *guest.parting);
        return &guest;
    };
    helpers_
        .function("join", "name, options", "",
                  [=, this](const std::string& name, const Joining& how) -> Result<std::size_t> {
                      TRY(with_server());
                      return join(name, how);
                  })
        .function("has_loaded", "player", "", [this](std::size_t index) { return guests_[index]->has_loaded; })
        .function("parting", "player", "", [this](std::size_t index) { return guests_[index]->parting; })
        .function("run", "player, code, arguments", "",
                  [=, this](std::size_t index, const std::string& code, const Value& arguments) -> Result<Value> {
                      Guest& guest = *TRY(playing(index));
                      return run_in(guest.client->game(), guest.runner, code, arguments);
                  })
        .function("run_on_server", "code, arguments", "",
                  [=, this](const std::string& code, const Value& arguments) -> Result<Value> {
                      TRY(with_server());
                      return run_in(session_.truth(), server_runner_, code, arguments);
                  })
        .function("corrections", "player", "",
                  [this](std::size_t index) {
                      const auto [count, largest] = guests_[index]->client->corrections();
                      return std::tuple(count, largest);
                  })
        .function("leave", "player, is_cut", "", [=](std::size_t index, bool is_cut) -> Result<> {
            Guest& guest = *TRY(playing(index));
            guest.parting = is_cut ? "the link was cut" : "the player left";
            if (!is_cut) return guest.client->close();
            guest.client->link().close(*guest.parting);
            return {};
        });
    TRY(session_.game().host.run_bundled("test_players.lua", helpers_));
    return {};
}

Result<> TestPlayers::step() {
    network_.step();
    for (const auto& guest : guests_) {
        sim::Client& client = *guest->client;
        if (guest->parting) continue;
        if (guest->has_loaded) {
            TRY(client.step(std::exchange(guest->driver.input, guest->driver.input.carried_over())));
            guest->parting = client.game().status.quit ? "the player left" : client.parting();
            if (guest->parting) TRY(client.close());
        } else if (client.is_welcome()) {
            TRY(client.load(session_.game().painter.canvas.size));
            guest->driver.input = client.game().input.snapshot();
            guest->has_loaded = true;
        } else {
            guest->parting = client.link().closed();
        }
    }
    return {};
}

void declare_test_players(script::Api& api) {
    api.module("test")
        .declare("join",
                 "fun(name: string, options?: {delay?: number, loss?: number, is_operator?: boolean}): TestPlayer",
                 "Joins another player, and waits until their game has loaded. The delay is in seconds each way.")
        .declare("server", "fun(code: string, ...: any): ...",
                 "Runs Lua on the server, which gets the arguments as `...`, and gives its results.");
}

}  // namespace chamfer::runtime
