#pragma once

#include <list>

#include "net/access.hpp"
#include "net/shelf.hpp"
#include "net/wire.hpp"

namespace chamfer::net {

/// Of those who have connected and are not playing yet.
inline constexpr std::size_t max_waiting_visitors = 256;
inline constexpr double hello_limit_seconds = 10;
/// For deciding whether to fetch the game, and for starting once it is there.
inline constexpr double idle_visitor_limit_seconds = 300;
inline constexpr int max_asides_a_second = 20;

struct GateOptions {
    std::string release;
    std::string title;
    std::string id;
    std::string host_name;  ///< Of a player at the server's own screen.
};

/// A server's side of joining: it checks who comes, hands out the game, and keeps players' copies of it up to date.
class Gate {
public:
    struct Entrant {
        std::unique_ptr<Link> link;
        std::string name;
        bool is_operator = false;
    };
    struct Command {
        std::string line;
        std::string from;
        std::shared_ptr<Wire> wire;

        void answer(std::string_view text) const;
    };

    /// The shelf has been scanned.
    Gate(GateOptions options, Access access, Shelf shelf);

    void meet(std::shared_ptr<Wire> wire, double now);
    /// Call it in each step. Gives those who are ready to play.
    std::vector<Entrant> poll(double now);
    /// What operators have typed.
    std::vector<Command> take_commands() { return std::exchange(commands_, {}); }

    Access& access() { return access_; }
    /// Sends away whoever the rules no longer let in.
    void enforce_rules();
    [[nodiscard]] std::size_t player_count() const;
    [[nodiscard]] std::optional<Address> address_of(std::string_view name) const;

private:
    enum class Stage { stranger, visitor, player };
    struct Guest {
        std::shared_ptr<Wire> wire;
        double heard_at = 0;
        Stage stage = Stage::stranger;
        Applicant who;
        std::uint64_t revision = 0;  ///< Of the last offer made to it.
        bool has_wanted = false;
        std::deque<std::size_t> wanted;
        std::uint64_t offset = 0;  ///< In the first file wanted.
        double asides_allowed = max_asides_a_second;
    };

    void look_at_files(double now);
    Result<> hear(Guest& guest, ByteSpan message, std::vector<Entrant>& entrants, double now);
    Result<> hear_hello(Guest& guest, Unpacker& in, double now);
    Result<> hear_want(Guest& guest, Unpacker& in);
    Result<Entrant> let_in(Guest& guest);
    Result<> check_room(const std::string& name) const;
    void send_files(Guest& guest, std::size_t backlog, std::size_t& budget);
    static void turn_away(Guest& guest, const Error& why);

    GateOptions options_;
    Access access_;
    Shelf shelf_;
    std::list<Guest> guests_;
    std::vector<Command> commands_;
    double polled_at_ = 0;
    double next_look_ = 0;
    std::string scan_fault_;
};

}  // namespace chamfer::net
