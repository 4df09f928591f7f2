#pragma once

#include "core/system.hpp"
#include "net/download.hpp"
#include "net/transport.hpp"

namespace chamfer::net {

/// How long a visitor waits for a server that is there, but sends nothing of what it owes.
inline constexpr double idle_server_limit_seconds = 30;

struct VisitOptions {
    HostAndPort server;
    std::string release;
    std::string name;
    std::string password;
    /// The server's key, or its first 16 digits or more. It is then remembered, in place of any other.
    std::string trusted_key;
    bool accepts = false;  ///< Fetches a new game without asking.
    Path own_copy;         ///< A game's folder that may have some of the files.
    Conditions conditions;
    Path data_folder = user_data_folder();
    Path cache_folder = user_cache_folder();
};

Result<Key> player_key(const Path& data_folder);

/// A player's side of joining, and of staying up to date with the game's files.
class Visit {
public:
    enum class Stage { connecting, asking, fetching, ready, playing };

    static Result<std::unique_ptr<Visit>> begin(VisitOptions options);
    /// Over a wire that is there already.
    Visit(VisitOptions options, std::shared_ptr<Wire> wire) : options_(std::move(options)), wire_(std::move(wire)) {}

    /// Call it often, also while playing. An error ends the visit. Once playing, the link tells of a cut instead.
    Result<> poll(double now);
    [[nodiscard]] Stage stage() const { return stage_; }
    /// Answers the asking.
    void accept() { options_.accepts = true; }
    /// When it is ready.
    std::unique_ptr<Link> enter();

    /// Has the server's console run a line, for an operator.
    void send_command(std::string_view line);
    std::vector<std::string> take_answers() { return std::exchange(answers_, {}); }

    [[nodiscard]] const HostAndPort& server() const { return options_.server; }
    // These are known from the asking on.
    [[nodiscard]] const Offer& offer() const { return offer_; }
    [[nodiscard]] const std::string& server_key() const { return wire_->peer_key; }
    [[nodiscard]] const Path& game_folder() const { return game_folder_; }
    [[nodiscard]] const Path& save_folder() const { return save_folder_; }
    [[nodiscard]] std::uint64_t bytes_done() const { return download_ ? download_->bytes_done() : 0; }
    /// The whole game's, until it is known what is lacking.
    [[nodiscard]] std::uint64_t bytes_wanted() const;

private:
    Result<> advance(double now);
    Result<> check_server_key() const;
    Result<> hear(ByteSpan message);
    Result<> hear_offer(ByteSpan message);
    Result<> ask_for_files();

    VisitOptions options_;
    std::unique_ptr<Transport> transport_;
    std::shared_ptr<Wire> wire_;
    Stage stage_ = Stage::connecting;
    bool has_greeted_ = false;
    double heard_at_ = 0;
    Offer offer_;
    Path game_folder_;
    Path save_folder_;
    std::optional<Download> download_;
    std::vector<std::string> answers_;
};

}  // namespace chamfer::net
