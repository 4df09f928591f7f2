#pragma once

#include <functional>

#include "net/keys.hpp"

struct ssl_st;
struct ssl_ctx_st;

// DTLS 1.2 from OpenSSL, with X25519 and ChaCha20-Poly1305. Both sides prove that they hold their keys; whether a key
// is welcome is for others to say.
namespace chamfer::net {

enum class Side { server, client };

class DtlsContext {
public:
    DtlsContext(const Key& key, Side side);

private:
    std::shared_ptr<ssl_ctx_st> context_;
    Side side_;
    Digest cookie_secret_{};

    friend class Dtls;
};

/// One connection. It is handed datagrams, and gives its own to `emit`.
class Dtls {
public:
    static constexpr std::size_t max_datagram = 1190;
    enum class State { greeting, open, failed };

    /// The context must outlive it.
    explicit Dtls(const DtlsContext& context);
    ~Dtls();
    Dtls(const Dtls&) = delete;
    Dtls& operator=(const Dtls&) = delete;

    std::function<void(ByteSpan)> emit;

    /// For a server: answers a stranger with a cookie, and keeps nothing. True for one who has sent the cookie back,
    /// and so can receive at `origin`; this is then their connection.
    bool screen(ByteSpan datagram, ByteSpan origin);
    /// Begins or goes on with the handshake, and sends again what has had no answer.
    void greet();
    /// What fails to prove that it is the peer's is ignored.
    void take(ByteSpan datagram, const std::function<void(ByteSpan)>& deliver);
    void send(ByteSpan plain);

    [[nodiscard]] State state() const { return state_; }
    /// Once it is open.
    [[nodiscard]] std::string peer_fingerprint() const;

private:
    struct Callbacks;
    void check(int outcome);

    const DtlsContext& context_;
    ssl_st* ssl_;
    State state_ = State::greeting;
    bool has_begun_ = false;
    ByteSpan arrived_;
    Digest cookie_{};

    friend class DtlsContext;
};

}  // namespace chamfer::net
