#include "cli/command.hpp"
#include "core/log.hpp"
#include "core/progress.hpp"
#include "core/terminal.hpp"
#include "core/text.hpp"
#include "runtime/player.hpp"
#include "scene/menus.hpp"
#include "sim/replay.hpp"

namespace chamfer::cli {
namespace {

using VisitStage = net::Visit::Stage;

Result<> poll_until(net::Visit& visit, const std::function<bool()>& is_done) {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(4))) {
        if (was_interrupted()) return fail("interrupted");
        TRY(visit.poll(net::steady_seconds()));
        if (is_done()) return {};
    }
}

Result<> ask_in_terminal(net::Visit& visit) {
    log::info(
        "{} plays '{}', which is new here: {:.1f} MB. Its scripts run in a sandbox, but its images, models and sounds "
        "are read by native libraries, so fetch it only from someone you trust. Fetch it? [y/N]",
        visit.server().text(), visit.offer().title, static_cast<double>(visit.bytes_wanted()) / 1e6);
    LineInput input;
    std::optional<std::string> line;
    TRY(poll_until(visit, [&] { return (line = input.take_line()) || input.has_ended(); }));
    const std::string answer = to_lower(trim(line.value_or("")));
    if (answer != "y" && answer != "yes") return fail("the game was not fetched", "answer y, or add --accept");
    visit.accept();
    return {};
}

Result<> fetch_in_terminal(net::Visit& visit) {
    if (visit.stage() == VisitStage::asking) TRY(ask_in_terminal(visit));
    Progress progress("Fetching " + visit.offer().title);
    return poll_until(visit, [&] {
        progress.report(visit.bytes_done(), visit.bytes_wanted());
        return visit.stage() == VisitStage::ready;
    });
}

class Join final : public Command {
public:
    explicit Join(Path own_copy) {
        name = "join";
        help = "Play on a server, fetching its game";
        visit_.own_copy = std::move(own_copy);
        options = {
            {"ADDRESS", &address_, "HOST:PORT; the port is 29170 if left out"},
            {.names = "--name", .target = &visit_.name, .help = "Yours, on that world", .required = true},
            {"--accept", &visit_.accepts, "Fetch a new game without asking"},
            {"--password", &visit_.password, "The server's; CHAMFER_PASSWORD keeps it out of the list of processes"},
            {"--key", &visit_.trusted_key,
             "The server's key, as its owner gave it; it replaces one that is remembered"},
            {"--headless", &play_.is_headless, "Play in real time with no window, GPU or sound"},
            {"--frames", &play_.frames, "Leave after this many updates"},
            {.names = "--delay", .target = &delay_, .help = "Milliseconds to add to each round trip", .most = 2000},
            {.names = "--loss", .target = &loss_, .help = "Per cent of packets to lose, each way", .most = 50},
            {"--overlay", &shows_overlay_, "Start with F3's figures showing"}};
        offer_device_choice();
    }

    [[nodiscard]] std::string misuse() const override {
        if (const Result<> named = net::check_player_name(visit_.name); !named) return named.error().message();
        return HostAndPort::parse(address_, net::default_port).transform_error(&Error::message).error_or("");
    }
    [[nodiscard]] bool opens_window() const override { return !play_.is_headless; }

    Result<> run() override {
        visit_.server = TRY(HostAndPort::parse(address_, net::default_port));
        visit_.release = sim::this_release();
        if (visit_.password.empty()) visit_.password = environment_variable("CHAMFER_PASSWORD").value_or("");
        visit_.conditions = {static_cast<double>(delay_.value_or(0)) / 2000,
                             static_cast<double>(loss_.value_or(0)) / 100,
                             static_cast<std::uint64_t>(net::steady_seconds() * 1e6)};
        std::unique_ptr<net::Visit> visit = TRY(net::Visit::begin(visit_));
        {
            const Progress progress("Connecting to " + visit_.server.text());
            TRY(poll_until(*visit, [&] { return visit->stage() != VisitStage::connecting; }));
        }
        if (play_.is_headless) TRY(fetch_in_terminal(*visit));

        const auto extend_game = [this](sim::Simulation& game) {
            if (extend) extend(game);
            if (game.project.code_folder != bundled_path("data/viewers"))
                game.scene.system<scene::MenuSystem>().shows_overlay = shows_overlay_;
        };
        const sim::Project waiting_room{.folder = bundled_path("data/viewers"),
                                        .code_folder = bundled_path("data/viewers"),
                                        .main_file = "joining.lua",
                                        .settings = {.title = visit->offer().title, .id = "viewer"}};
        Jobs jobs(0);
        online::Outing outing(jobs, waiting_room,
                              {.is_live = true, .is_drawn = !play_.is_headless, .extend = extend_game});
        outing.go_on(std::move(visit));
        return runtime::play(jobs, outing, play_);
    }

private:
    std::string address_;
    net::VisitOptions visit_;
    runtime::PlayOptions play_;
    std::optional<std::int64_t> delay_, loss_;
    bool shows_overlay_ = false;
};

}  // namespace

std::unique_ptr<Command> join_command() {
    return std::make_unique<Join>(Path());
}

std::unique_ptr<Command> join_command_with(Path own_copy) {
    return std::make_unique<Join>(std::move(own_copy));
}

}  // namespace chamfer::cli
