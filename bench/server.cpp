// `chamfer serve` as its own process, and scripted players who reach it over loopback.
#include <benchmark/benchmark.h>

#include <fstream>

#include "core/child_process.hpp"
#include "core/system.hpp"
#include "net/local_link.hpp"
#include "online/metronome.hpp"
#include "online/outing.hpp"
#include "sim/replay.hpp"
#include "sim/together/client.hpp"
#include "sim/together/protocol.hpp"
#include "sim/together/server.hpp"

namespace chamfer {
namespace {

namespace together = sim::together;

class BenchServer {
public:
    Result<> start() {
        folder_.emplace(TRY(TemporaryFolder::create()));
        address_ = TRY(UdpSocket::open(*Address::parse("127.0.0.1")))->address();
        TRY(write_file(folder_->path() / "saves/.server/access.json", R"({"max_players": 4096})"));
        process_ = TRY(ChildProcess::start(program_path().parent_path() / "chamfer",
                                           {"serve", game(), "--listen", address_.text(), "--seed", "1", "--threads",
                                            "1", "--save-dir", folder_->path() / "saves"}));
        return {};
    }

    static Path game() {
        return std::filesystem::canonical(bundled_path("samples")).parent_path() / "bench/games/server";
    }

    [[nodiscard]] net::VisitOptions visit_by(int number) const {
        return {.server = {address_.host(), address_.port},
                .release = std::string(sim::this_release()),
                .name = fmt::format("player{}", number),
                .accepts = true,
                .data_folder = folder_->path() / "data",
                .cache_folder = folder_->path() / "cache"};
    }

    /// Of all its threads, the system's work for them included.
    [[nodiscard]] double cpu_seconds() const { return (status_field(14) + status_field(15)) / 100; }
    [[nodiscard]] double megabytes() const { return status_field(24) * 4096 / 1e6; }

private:
    [[nodiscard]] double status_field(int number) const {
        std::ifstream fields(fmt::format("/proc/{}/stat", process_->id()));
        std::string field;
        while (number-- > 0) fields >> field;
        return std::stod(field);
    }

    std::optional<TemporaryFolder> folder_;
    Address address_;
    std::unique_ptr<ChildProcess> process_;
};

/// Walks in circles, jumps and digs, and throws away what it is told. Since it predicts nothing, the server corrects it
/// in each snapshot, which a real player is spared.
struct ScriptedPlayer {
    std::unique_ptr<net::Visit> visit;
    std::unique_ptr<net::Link> link;
    int number = 0;
    float radians_a_turn = 0.35f;
    std::int64_t server_step = 0;
    std::uint64_t steps = 0;
    std::vector<together::Command> latest;

    Result<> step() {
        if (visit) TRY(visit->poll(net::steady_seconds()));
        if (visit && visit->stage() == net::Visit::Stage::ready) link = visit->enter();
        if (!link) return {};
        if (const auto reason = link->closed()) return fail(*reason);
        while (link->receive()) {
        }
        while (const auto snapshot = link->receive_datagram())
            server_step = std::max<std::int64_t>(server_step, together::Unpacker(*snapshot).number());
        if (server_step == 0) return {};

        const std::uint64_t turn = ++steps + 7 * number;
        const auto angle = std::trunc(static_cast<float>(turn) / 30) * radians_a_turn;
        const std::int64_t moment =
            std::max<std::int64_t>(server_step - together::playback_steps, 1) * together::moments_per_step;
        latest.push_back(
            {steps, moment, {4.0f * Vec3(std::cos(angle), 0, std::sin(angle)), std::uint8_t(turn % 90 == 0)}});
        if (latest.size() > 4) latest.erase(latest.begin());
        together::Packer commands;
        together::pack_commands(commands, {moment, latest});
        link->send_datagram(commands.bytes);
        if (turn % 60 != 0) return {};
        together::Packer letter;
        letter.number(steps)
            .number(moment)
            .plain(together::Letter::message)
            .raw(TRY(together::pack_message("dig", {})).bytes);
        link->send(letter.bytes);
        return {};
    }
};

Result<> measure_players(benchmark::State& state) {
    BenchServer server;
    TRY(server.start());
    std::deque<ScriptedPlayer> players;
    online::Metronome metronome;
    const auto play = [&](int steps) -> Result<> {
        for (; steps > 0; --steps, metronome.wait())
            for (ScriptedPlayer& player : players) TRY(player.step());
        return {};
    };
    double megabytes_with_one = 0;
    const auto count = static_cast<int>(state.range(0));
    for (int number = 1; number <= count; ++number) {
        players.push_back({.visit = TRY(net::Visit::begin(server.visit_by(number))), .number = number});
        do TRY(play(4));
        while ((number == 1 || number % 10 == 0) && players.back().server_step == 0);
        if (number > 1) continue;
        TRY(play(120));
        megabytes_with_one = server.megabytes();
    }
    TRY(play(300));

    const auto received = [&] {
        std::vector<double> bytes;
        bytes.reserve(players.size());
        for (const ScriptedPlayer& player : players)
            bytes.push_back(player.link ? static_cast<double>(player.link->stats().bytes_received) : 0);
        return bytes;
    };
    while (state.KeepRunning()) {
        const double began = net::steady_seconds();
        const double cpu = server.cpu_seconds();
        const std::int64_t first_step = players.front().server_step;
        const std::vector<double> before = received();
        TRY(play(600));
        const double seconds = net::steady_seconds() - began;
        const auto steps = static_cast<double>(players.front().server_step - first_step);
        std::vector<double> rates = received();
        for (std::size_t i = 0; i < rates.size(); ++i)
            rates[i] = (rates[i] - before[i]) / 1000 / (steps / steps_per_second);
        state.counters["steps_a_second"] = steps / seconds;
        state.counters["cpu_ms_a_step"] = (server.cpu_seconds() - cpu) * 1000 / steps;
        state.counters["most_kB_a_second"] = std::ranges::max(rates);
        state.counters["MB_a_lone_player"] = (server.megabytes() - megabytes_with_one) / (count / 2.0);
    }
    return {};
}

/// From the first packet until a real client's character has walked a metre, with the game already fetched. It then
/// walks on for two seconds, to meet any corrections.
Result<> measure_joining(benchmark::State& state) {
    BenchServer server;
    TRY(server.start());
    Jobs jobs(1);
    const auto join = [&](const net::Conditions& conditions) -> Result<double> {
        net::VisitOptions options = server.visit_by(1);
        options.conditions = conditions;
        const double began = net::steady_seconds();
        std::unique_ptr<net::Visit> visit = TRY(net::Visit::begin(options));
        for (; visit->stage() != net::Visit::Stage::ready; std::this_thread::sleep_for(std::chrono::milliseconds(2)))
            TRY(visit->poll(net::steady_seconds()));
        online::Outing outing(jobs, std::nullopt, {});
        outing.go_on(std::move(visit));
        sim::Session& session = *TRY(outing.open());
        TRY(session.load(sim::default_picture_size));
        std::optional<double> seconds;
        for (online::Metronome metronome; !session.is_over() && !outing.poll(); metronome.wait()) {
            if (net::steady_seconds() > began + 30) return fail("the character does not walk");
            TRY(session.step());
            if (!seconds && TRY(session.game().host.evaluate("game.state.is_walking")) == "true")
                seconds = net::steady_seconds() - began;
        }
        benchmark::Counter& largest = state.counters["largest_correction_m"];
        largest = std::max(largest.value, session.client()->corrections().largest);
        TRY(outing.close({}));
        if (!seconds) return fail("the visit has ended early");
        return *seconds;
    };
    TRY(join({}));
    double longest = 0;
    for (std::uint64_t seed = 1; state.KeepRunning(); ++seed) {
        const double seconds = TRY(join({0.075, 0.05, seed}));
        state.SetIterationTime(seconds);
        state.counters["longest_s"] = longest = std::max(longest, seconds);
    }
    return {};
}

/// The survival game's server in this process, as fast as it goes. Eight players roam in circles of 23 m to 1.5 km.
Result<> measure_survival(benchmark::State& state) {
    const TemporaryFolder folder = TRY(TemporaryFolder::create());
    const Path game = folder.path() / "game";
    for (const auto& [from, to] : {std::pair(bundled_path("samples/survival"), game),
                                   std::pair(BenchServer::game().parent_path() / "chores", game / "mods/chores")})
        for (const Path& file : list_files(from)) TRY(copy_file_to(file, to / file.lexically_relative(from)));
    Jobs jobs(1);
    const auto session = TRY(sim::Session::open(jobs, TRY(sim::Project::open(game)),
                                                {.save_folder = folder.path() / "saves", .serves_only = true}));
    TRY(session->load(sim::default_picture_size));
    net::LocalNetwork network;
    std::deque<ScriptedPlayer> players;
    for (int number = 1; number <= 8; ++number) {
        auto [near_end, far_end] = network.connect();
        session->server()->admit(std::move(far_end), {.name = fmt::format("player{}", number)});
        players.push_back({.link = std::move(near_end),
                           .number = number,
                           .radians_a_turn = 0.35f / static_cast<float>(4 * number * number)});
    }
    const std::int64_t minutes = state.range(0);
    while (state.KeepRunning()) {
        for (std::int64_t minute = 1; minute <= minutes; ++minute) {
            for (int step = 0; step < 60 * steps_per_second; ++step) {
                network.step();
                for (ScriptedPlayer& player : players) TRY(player.step());
                TRY(session->step());
            }
            if (minute == 1 || minute % 10 == 0 || minute == minutes)
                state.counters[fmt::format("MB_at_{:02}", minute)] = static_cast<double>(resident_memory_bytes()) / 1e6;
        }
    }
    for (const char* deed : {"dug", "built"})
        state.counters[deed] =
            std::stod(TRY(session->truth().host.evaluate(fmt::format("world.state.deeds.{} or 0", deed))));
    return session->finish({});
}

template <Result<> (*measure)(benchmark::State&)>
void with_server(benchmark::State& state) {
    if (const Result<> outcome = measure(state); !outcome) state.SkipWithError(outcome.error().message());
}

BENCHMARK(with_server<measure_players>)
    ->Name("server/players")
    ->Arg(10)
    ->Arg(100)
    ->Arg(160)
    ->Arg(200)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK(with_server<measure_survival>)
    ->Name("server/survival_minutes")
    ->Arg(1)
    ->Arg(60)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK(with_server<measure_joining>)
    ->Name("server/joining")
    ->Iterations(10)
    ->UseManualTime()
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace chamfer
