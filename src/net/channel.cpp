#include "net/channel.hpp"

#include <cassert>

#include "core/terminal.hpp"

// A packet: its number; the newest number that has come from the other side, which of the 64 before it have not, and
// for how many milliseconds it has waited; the first segment that is lacking, and how many more there is room for; and
// then frames, each after its kind.
namespace chamfer::net {
namespace {

enum class FrameKind { ping, segment, datagram, parting };

constexpr std::size_t segment_bytes = 1100;
constexpr std::size_t frame_header_bytes = 10;
constexpr std::size_t reason_bytes = 800;
constexpr std::uint64_t largest_number = 1ULL << 40;
constexpr double ping_seconds = 0.25;
// An answer waits this long for a packet to ride in.
constexpr double segment_answer_seconds = 0.015;
constexpr double other_answer_seconds = 0.06;

}  // namespace

void Channel::append(ByteSpan bytes) {
    backlog_ += bytes.size();
    while (!bytes.empty()) {
        if (first_segment_ + segments_.size() == next_new_segment_ || segments_.back().bytes.size() == segment_bytes)
            segments_.emplace_back();
        Bytes& last = segments_.back().bytes;
        const ByteSpan part = bytes.first(std::min(bytes.size(), segment_bytes - last.size()));
        last.insert(last.end(), part.begin(), part.end());
        bytes = bytes.subspan(part.size());
    }
}

void Channel::send(Topic topic, ByteSpan message) {
    if (reason_) return;
    if (message.size() > max_message_bytes) return close("a message was over the limit of 4 MiB");
    if (backlog_ + message.size() > max_backlog_bytes) return abandon("16 MiB of messages were left unread");
    append(Packer().number(message.size() * 2 + std::to_underlying(topic)).bytes);
    append(message);
}

void Channel::read_header_byte(std::uint8_t byte) {
    incoming_.header |= std::uint64_t{byte & 0x7fU} << incoming_.header_bits;
    incoming_.header_bits += 7;
    incoming_.has_header = byte < 0x80;
}

std::optional<Bytes> Channel::receive(Topic topic) {
    while (!incoming_.has_header || incoming_.bytes.size() < incoming_.header / 2) {
        if (unread_.empty()) return std::nullopt;
        const ByteSpan left = ByteSpan(unread_.front()).subspan(read_in_first_);
        if (incoming_.has_header) {
            const ByteSpan part = left.first(std::min(left.size(), incoming_.header / 2 - incoming_.bytes.size()));
            incoming_.bytes.insert(incoming_.bytes.end(), part.begin(), part.end());
            read_in_first_ += part.size();
        } else {
            read_header_byte(left.front());
            ++read_in_first_;
        }
        if (incoming_.header / 2 > message_limit_ || incoming_.header_bits > 28) {
            abandon(fmt::format("a message was over the limit of {} bytes", message_limit_));
            unread_.clear();
            incoming_ = {};
        } else if (read_in_first_ == unread_.front().size()) {
            unread_.pop_front();
            read_in_first_ = 0;
        }
    }
    if (static_cast<Topic>(incoming_.header % 2) != topic) return std::nullopt;
    return std::exchange(incoming_, {}).bytes;
}

void Channel::send_datagram(ByteSpan datagram) {
    assert(datagram.size() <= max_datagram_bytes);
    if (reason_) return;
    if (datagrams_out_.size() == max_waiting_datagrams) datagrams_out_.pop_front();
    datagrams_out_.emplace_back(datagram.begin(), datagram.end());
}

std::optional<Bytes> Channel::receive_datagram() {
    if (datagrams_in_.empty()) return std::nullopt;
    Bytes datagram = std::move(datagrams_in_.front());
    datagrams_in_.pop_front();
    return datagram;
}

void Channel::close(std::string_view reason) {
    if (reason_) return;
    reason_ = reason.substr(0, reason_bytes);
    state_ = State::flushing;
}

void Channel::abandon(std::string_view reason) {
    close(reason);
    if (state_ == State::flushing) state_ = State::parting;
}

void Channel::cut(std::string_view reason) {
    close(reason);
    state_ = State::finished;
}

void Channel::take_packet(ByteSpan bytes, double now) {
    if (state_ == State::finished) return;
    if (now - second_began_ >= 1) {
        second_began_ = now;
        packets_this_second_ = 0;
    }
    if (++packets_this_second_ > max_packets_a_second)
        return abandon(fmt::format("more than {} packets came in a second", max_packets_a_second));

    Unpacker packet(bytes);
    const std::uint64_t number = packet.number(largest_number);
    if (number != 0 && !note_number(number, now)) return;
    heard_at_ = now;
    bool is_sound = number != 0 && take_answers(packet, now);
    if (!packet.is_at_end()) ++unanswered_;
    while (is_sound && !packet.is_at_end()) is_sound = take_frame(packet, number, now);
    if (!is_sound) abandon("a packet made no sense");
}

bool Channel::note_number(std::uint64_t number, double now) {
    if (number > newest_) {
        const std::uint64_t ahead = number - newest_;
        const std::uint64_t skipped = ahead > 64 ? ~0ULL : (1ULL << (ahead - 1)) - 1;
        missing_ = (ahead >= 64 ? 0 : missing_ << ahead) | skipped;
        newest_ = number;
        newest_at_ = now;
        return true;
    }
    const std::uint64_t behind = newest_ - number;
    const std::uint64_t bit = behind == 0 || behind > 64 ? 0 : 1ULL << (behind - 1);
    return (std::exchange(missing_, missing_ & ~bit) & bit) != 0;
}

bool Channel::take_answers(Unpacker& packet, double now) {
    const std::uint64_t newest = packet.number(first_sent_ + sent_.size() - 1);
    const std::uint64_t missing = packet.number();
    const double waited = static_cast<double>(packet.number(255)) / 1000;
    const std::uint64_t lacking = packet.number(next_new_segment_);
    const std::uint64_t room = packet.number(largest_number);
    if (!packet.is_sound()) return false;

    if (newest >= first_sent_ && sent_[newest - first_sent_].is_awaited)
        congestion_.note_round_trip(std::max(now - sent_[newest - first_sent_].at - waited, 0.0));
    newest_answered_ = std::max(newest_answered_, newest);
    for (std::uint64_t number = std::max(first_sent_, newest - std::min<std::uint64_t>(newest, 64)); number <= newest;
         ++number)
        if (number == newest || (missing >> (newest - number - 1) & 1) == 0)
            settle(sent_[number - first_sent_], true, now);

    for (; first_segment_ < lacking; ++first_segment_) {
        note_arrival(first_segment_, now);
        segments_.pop_front();
    }
    segment_limit_ = std::max(segment_limit_, lacking + room);
    return true;
}

void Channel::note_arrival(std::uint64_t index, double now) {
    if (index < first_segment_) return;
    Segment& segment = segments_[index - first_segment_];
    if (std::exchange(segment.has_arrived, true)) return;
    backlog_ -= std::exchange(segment.bytes, {}).size();
    lost_segments_.erase(index);
    progress_at_ = now;
}

void Channel::settle(Sent& sent, bool has_arrived, double now) {
    if (!std::exchange(sent.is_awaited, false)) return;
    loss_ += ((has_arrived ? 0 : 1) - loss_) / 128;
    if (!sent.segment) return;
    --in_flight_;
    congestion_.note_fate(sent.at, has_arrived, now);
    if (has_arrived)
        note_arrival(*sent.segment, now);
    else if (*sent.segment >= first_segment_ && !segments_[*sent.segment - first_segment_].has_arrived)
        lost_segments_.insert(*sent.segment);
}

bool Channel::take_frame(Unpacker& packet, std::uint64_t number, double now) {
    const auto kind = static_cast<FrameKind>(packet.number(std::to_underlying(FrameKind::parting)));
    const double due = now + (kind == FrameKind::segment ? segment_answer_seconds : other_answer_seconds);
    answer_due_ = std::min(answer_due_.value_or(due), due);
    if (kind == FrameKind::segment) {
        const std::uint64_t index = packet.number(largest_number);
        return take_segment(index, packet.run(segment_bytes));
    }
    if (kind == FrameKind::datagram) {
        const ByteSpan datagram = packet.run(max_datagram_bytes);
        if (packet.is_sound() && number >= newest_with_datagram_ && !reason_) {
            newest_with_datagram_ = number;
            if (datagrams_in_.size() == max_waiting_datagrams) datagrams_in_.pop_front();
            datagrams_in_.emplace_back(datagram.begin(), datagram.end());
        }
    } else if (kind == FrameKind::parting) {
        const std::string reason = printable_line(packet.text(reason_bytes));
        if (!reason_) reason_ = reason;
        state_ = State::answering;
    }
    return packet.is_sound();
}

bool Channel::take_segment(std::uint64_t index, ByteSpan bytes) {
    if (reason_) return true;
    if (bytes.empty() || index >= next_segment_in_ - unread_.size() + window_) return false;
    if (index >= next_segment_in_) early_.try_emplace(index, bytes.begin(), bytes.end());
    for (; !early_.empty() && early_.begin()->first == next_segment_in_; ++next_segment_in_)
        unread_.push_back(std::move(early_.extract(early_.begin()).mapped()));
    return true;
}

void Channel::check_times(double now) {
    if (!heard_at_) heard_at_ = now;
    if (now - *heard_at_ > silence_limit_seconds)
        return cut(fmt::format("the connection was lost: nothing came for {} seconds", silence_limit_seconds));
    if (backlog_ == 0 || !progress_at_) progress_at_ = now;
    if (now - *progress_at_ > unread_limit_seconds)
        abandon(fmt::format("messages were left unread for {} seconds", unread_limit_seconds));

    if (state_ == State::flushing) {
        if (!closing_since_) closing_since_ = now;
        if (backlog_ == 0 || now - *closing_since_ > 1 + 4 * std::min(congestion_.round_trip(), 0.25))
            state_ = State::parting;
    }
    if (state_ == State::parting && partings_ > 0 &&
        (partings_ == 6 || newest_answered_ + partings_ >= first_sent_ + sent_.size()))
        state_ = State::finished;
}

void Channel::find_losses(double now) {
    // While nothing comes at all, sending again and again only adds to whatever is wrong.
    const double silent = std::max(congestion_.silent_timeout(), std::min((now - *heard_at_) / 2, 1.0));
    const double overtaken = congestion_.overtaken_timeout();
    for (std::size_t i = 0; i < sent_.size() && now - sent_[i].at > overtaken; ++i)
        if (first_sent_ + i < newest_answered_ || now - sent_[i].at > silent + (sent_[i].segment ? 0 : 1))
            settle(sent_[i], false, now);
    for (; !sent_.empty() && !sent_.front().is_awaited; ++first_sent_) sent_.pop_front();
}

std::optional<std::uint64_t> Channel::choose_segment(std::size_t room, double now) {
    const bool is_new = lost_segments_.empty();
    const std::uint64_t index = is_new ? next_new_segment_ : *lost_segments_.begin();
    if (index >= std::min(first_segment_ + segments_.size(), segment_limit_) ||
        segments_[index - first_segment_].bytes.size() + frame_header_bytes > room ||
        !congestion_.take_turn(in_flight_, now))
        return std::nullopt;
    if (is_new) ++next_new_segment_;
    lost_segments_.erase(index);
    ++in_flight_;
    return index;
}

ByteSpan Channel::make_packet(double now) {
    if (state_ == State::finished) return {};
    check_times(now);
    if (state_ == State::finished || (state_ == State::parting && partings_ > 0 && now - asked_at_ < 0.04)) return {};
    find_losses(now);

    const std::uint64_t limit = next_segment_in_ - unread_.size() + window_;
    packet_.bytes.clear();
    packet_.number(first_sent_ + sent_.size()).number(newest_).number(missing_);
    packet_.number(static_cast<std::uint64_t>(std::clamp((now - newest_at_) * 1000, 0.0, 255.0)));
    packet_.number(next_segment_in_).number(limit - next_segment_in_);
    const std::size_t header_size = packet_.bytes.size();
    const auto frame = [this](FrameKind kind) -> Packer& { return packet_.number(std::to_underlying(kind)); };
    const auto room = [this] { return max_packet_bytes - packet_.bytes.size(); };

    Sent sent{now};
    if (state_ == State::parting) {
        frame(FrameKind::parting).text(*reason_);
        ++partings_;
    } else if (state_ != State::answering) {
        for (; !datagrams_out_.empty() && datagrams_out_.front().size() + frame_header_bytes <= room();
             datagrams_out_.pop_front())
            frame(FrameKind::datagram).run(datagrams_out_.front());
        sent.segment = choose_segment(room(), now);
        if (sent.segment)
            frame(FrameKind::segment).number(*sent.segment).run(segments_[*sent.segment - first_segment_].bytes);
        if (packet_.bytes.size() == header_size && now - asked_at_ >= ping_seconds) frame(FrameKind::ping);
    }
    sent.is_awaited = packet_.bytes.size() > header_size;
    const bool owes_answer = state_ == State::answering || must_answer() || (answer_due_ && now >= *answer_due_) ||
                             limit > limit_told_ + window_ / 4;
    if (!sent.is_awaited && !owes_answer) return {};

    if (state_ == State::answering) state_ = State::finished;
    if (sent.is_awaited) asked_at_ = now;
    sent_.push_back(sent);
    unanswered_ = 0;
    answer_due_.reset();
    limit_told_ = limit;
    return packet_.bytes;
}

}  // namespace chamfer::net
