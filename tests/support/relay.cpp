#include "support/relay.hpp"

#include "support/expect.hpp"

namespace chamfer::test {

bool soon(const std::function<bool()>& is_so) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while (!is_so()) {
        if (std::chrono::steady_clock::now() > limit) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return true;
}

Relay::Relay(const Address& server, const Mishaps& mishaps)
    : front_(must(UdpSocket::open(loopback()))),
      back_(must(UdpSocket::open(loopback()))),
      server_(server),
      mishaps_(mishaps) {
    thread_ = std::jthread([this](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
            const double now =
                std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
            const std::scoped_lock lock(mutex_);
            pass(*front_, *back_, now);
            pass(*back_, *front_, now);
            for (; !held_.empty() && held_.begin()->first <= now; held_.erase(held_.begin()))
                held_.begin()->second.first->send({&held_.begin()->second.second, 1});
        }
    });
}

void Relay::pass(const UdpSocket& from, const UdpSocket& to, double now) {
    const auto chance = [this] { return std::uniform_real_distribution<>()(random_); };
    for (UdpPacket packet; from.receive({&packet, 1}) == 1;) {
        seen_.append(packet.bytes.begin(), packet.bytes.begin() + packet.size);
        if (&from == front_.get())
            client_ = packet.peer;
        else
            bytes_to_client_ += packet.size;
        packet.peer = &from == front_.get() ? server_ : client_;
        for (int i = 0; i < mishaps_.forgeries && packet.size > 0; ++i) {
            UdpPacket forged = packet;
            // Mostly in the headers, where more is decided before the seal is checked.
            forged.bytes[random_() % std::min(packet.size, i % 4 == 0 ? packet.size : 20)] ^= 1 + random_() % 255;
            if (i % 3 == 0) forged.size = random_() % packet.size;
            held_.insert({now, {&to, forged}});
        }
        if (chance() < mishaps_.loss) continue;
        for (int copies = chance() < mishaps_.doubling ? 2 : 1; copies > 0; --copies)
            held_.insert({now + mishaps_.delay_seconds + chance() * mishaps_.jitter_seconds, {&to, packet}});
    }
}

void Relay::set(const Mishaps& mishaps) {
    const std::scoped_lock lock(mutex_);
    mishaps_ = mishaps;
}

std::string Relay::seen() const {
    const std::scoped_lock lock(mutex_);
    return seen_;
}

void Relay::inject(std::span<const std::uint8_t> bytes) const {
    UdpPacket packet{.peer = server_, .size = bytes.size()};
    std::ranges::copy(bytes, packet.bytes.begin());
    back_->send({&packet, 1});
}

}  // namespace chamfer::test
