#pragma once

#include "net/discovery.hpp"
#include "net/lobby.hpp"
#include "net/visit.hpp"
#include "online/hosting.hpp"
#include "sim/together/traffic.hpp"

namespace chamfer::online {

/// One player's way through sessions: their own game, which others may join, and visits to servers in between.
class Outing final : public net::Lobby {
public:
    /// `options` are those of the own game. With no `home`, the outing is one visit.
    Outing(Jobs& jobs, std::optional<sim::Project> home, sim::SessionOptions options)
        : jobs_(jobs), home_(std::move(home)), options_(std::move(options)) {}

    /// Opens the own game to others from its start.
    void listen(HostingOptions options) { listen_ = std::move(options); }
    /// The outing is for this visit alone, and `home` only shows how it is coming along.
    void go_on(std::unique_ptr<net::Visit> visit);

    /// The game that `open` would give.
    [[nodiscard]] Result<sim::Project> next_project() const;
    /// The next session, which has not loaded.
    Result<sim::Session*> open();
    /// Between its steps, once it has loaded. True when it is to end.
    bool poll();
    /// Finishes it. Gives whether another follows.
    Result<bool> close(Result<> outcome);

    /// Whether other machines are waiting on the steps, so that they must keep time.
    [[nodiscard]] bool is_online() const { return hosting_ || visit_; }

    bool host(const net::HostRequest& request) override;
    bool join(const net::JoinRequest& request) override;
    void accept() override;
    void leave() override;
    [[nodiscard]] net::NetStatus status() const override;
    std::vector<net::FoundGame> games() override;
    void command(const std::string& line) override;
    std::vector<std::string> take_answers() override;

private:
    Result<> open_as_guest();
    Result<> start_hosting(HostingOptions options);
    bool note(const Result<>& outcome);
    [[nodiscard]] bool is_ready_to_go() const { return visit_ && visit_->stage() == net::Visit::Stage::ready; }
    void describe_link(double now);

    Jobs& jobs_;
    std::optional<sim::Project> home_;
    sim::SessionOptions options_;
    std::optional<HostingOptions> listen_;
    bool is_one_visit_ = false;

    std::unique_ptr<net::Visit> visit_;
    std::unique_ptr<sim::Session> session_;
    std::unique_ptr<Hosting> hosting_;
    bool is_guest_ = false;
    bool is_leaving_ = false;
    bool has_said_where_ = false;
    std::optional<Error> problem_;
    std::vector<std::string> commands_;
    std::vector<std::string> answers_;
    std::optional<net::Finder> finder_;
    double looked_at_ = 0;

    struct Counts {
        double at = 0;
        net::LinkStats link;
        sim::Traffic traffic;
    } counted_;
};

}  // namespace chamfer::online
