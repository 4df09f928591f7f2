#pragma once

#include <deque>
#include <map>
#include <set>

#include "net/congestion.hpp"
#include "net/packing.hpp"

namespace chamfer::net {

inline constexpr double silence_limit_seconds = 10;
/// How long a side may leave messages unread once its window is full.
inline constexpr double unread_limit_seconds = 30;
inline constexpr int max_packets_a_second = 20'000;

/// Who a message is for: the game, or the engine's own talk about joining and files. The two share one order.
enum class Topic { game, aside };

/// What a `Link` promises, made out of packets that may be lost, doubled or reordered. It knows no socket, cipher or
/// clock.
///
/// Messages form a stream, which is cut into numbered segments. Packets are numbered too, and never sent again: each
/// tells which of the other side's have arrived, and the segment of one that did not goes out in a new one.
class Channel {
public:
    static constexpr std::size_t max_packet_bytes = 1160;

    /// It holds at most `window` segments that have not been read.
    explicit Channel(std::size_t window = 4096) : window_(window) {}

    void send(Topic topic, ByteSpan message);
    /// Nothing while the next message has the other topic.
    std::optional<Bytes> receive(Topic topic);
    [[nodiscard]] std::size_t backlog() const { return backlog_; }
    /// A longer message from the other side closes the channel.
    void limit_messages(std::size_t bytes) { message_limit_ = bytes; }

    void send_datagram(ByteSpan datagram);
    std::optional<Bytes> receive_datagram();

    void close(std::string_view reason);
    /// Closes it without a word, for when no packet can be sent any more.
    void cut(std::string_view reason);
    [[nodiscard]] const std::optional<std::string>& closed() const { return reason_; }
    /// It is closed, and has nothing more to send.
    [[nodiscard]] bool is_finished() const { return state_ == State::finished; }
    [[nodiscard]] LinkStats stats() const { return {congestion_.round_trip(), loss_}; }

    void take_packet(ByteSpan packet, double now);
    /// Whether so many have been taken that one should be made before taking more.
    [[nodiscard]] bool must_answer() const { return unanswered_ >= 8; }
    /// The next packet that should leave, or an empty one. It lasts until the next call.
    ByteSpan make_packet(double now);

private:
    enum class State { open, flushing, parting, answering, finished };
    struct Segment {
        Bytes bytes;
        bool has_arrived = false;
    };
    struct Sent {
        double at = 0;
        std::optional<std::uint64_t> segment;
        bool is_awaited = false;
    };

    void append(ByteSpan bytes);
    void abandon(std::string_view reason);
    void read_header_byte(std::uint8_t byte);

    bool note_number(std::uint64_t number, double now);
    bool take_answers(Unpacker& packet, double now);
    bool take_frame(Unpacker& packet, std::uint64_t number, double now);
    bool take_segment(std::uint64_t index, ByteSpan bytes);
    void settle(Sent& sent, bool has_arrived, double now);
    void note_arrival(std::uint64_t segment, double now);

    void check_times(double now);
    void find_losses(double now);
    std::optional<std::uint64_t> choose_segment(std::size_t room, double now);

    State state_ = State::open;
    std::optional<std::string> reason_;
    std::optional<double> closing_since_;
    int partings_ = 0;
    Packer packet_;
    Congestion congestion_;
    double loss_ = 0;

    // Outwards.
    std::deque<Segment> segments_;
    std::uint64_t first_segment_ = 0;
    std::uint64_t next_new_segment_ = 0;
    std::uint64_t segment_limit_ = 64;
    std::set<std::uint64_t> lost_segments_;
    std::size_t backlog_ = 0;
    std::size_t in_flight_ = 0;
    std::deque<Bytes> datagrams_out_;
    std::deque<Sent> sent_;
    std::uint64_t first_sent_ = 1;
    std::uint64_t newest_answered_ = 0;
    double asked_at_ = -1e9;
    std::optional<double> progress_at_;

    // Inwards.
    std::size_t window_;
    std::optional<double> heard_at_;
    std::uint64_t newest_ = 0;
    double newest_at_ = 0;
    std::uint64_t missing_ = 0;  ///< Bit n: the packet n + 1 before the newest has not come.
    int unanswered_ = 0;
    std::optional<double> answer_due_;
    double second_began_ = 0;
    int packets_this_second_ = 0;
    std::map<std::uint64_t, Bytes> early_;
    std::deque<Bytes> unread_;
    std::size_t read_in_first_ = 0;
    std::uint64_t next_segment_in_ = 0;
    std::uint64_t limit_told_ = 0;
    std::deque<Bytes> datagrams_in_;
    std::uint64_t newest_with_datagram_ = 0;

    // The message that is being put together.
    std::size_t message_limit_ = max_message_bytes;
    struct Incoming {
        std::uint64_t header = 0;  ///< Twice the length, plus the topic.
        int header_bits = 0;
        bool has_header = false;
        Bytes bytes;
    } incoming_;
};

}  // namespace chamfer::net
