#include "net/dtls.hpp"

#include <openssl/err.h>
#include <openssl/hmac.h>
#include <openssl/ssl.h>

#include <cassert>
#include <cstring>

namespace chamfer::net {

struct Dtls::Callbacks {
    static constexpr unsigned cookie_bytes = 16;

    static int write(BIO* bio, const char* bytes, int size) {
        static_cast<Dtls*>(BIO_get_data(bio))
            ->emit({reinterpret_cast<const std::uint8_t*>(bytes), static_cast<std::size_t>(size)});
        return size;
    }

    static int read(BIO* bio, char* bytes, int room) {
        const ByteSpan arrived = std::exchange(static_cast<Dtls*>(BIO_get_data(bio))->arrived_, {});
        BIO_clear_retry_flags(bio);
        if (arrived.empty()) {
            BIO_set_retry_read(bio);
            return -1;
        }
        const int size = std::min(static_cast<int>(arrived.size()), room);
        std::memcpy(bytes, arrived.data(), size);
        return size;
    }

    static const BIO_METHOD* datagrams() {
        static const std::unique_ptr<BIO_METHOD, decltype(&BIO_meth_free)> method = [] {
            BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "chamfer");
            BIO_meth_set_write(made, write);
            BIO_meth_set_read(made, read);
            BIO_meth_set_ctrl(made,
                              [](BIO*, int order, long, void*) -> long { return order == BIO_CTRL_FLUSH ? 1 : 0; });
            return std::unique_ptr<BIO_METHOD, decltype(&BIO_meth_free)>(made, BIO_meth_free);
        }();
        return method.get();
    }

    static const std::uint8_t* cookie_for(SSL* ssl) {
        return static_cast<Dtls*>(SSL_get_app_data(ssl))->cookie_.data();
    }

    static int make_cookie(SSL* ssl, unsigned char* cookie, unsigned* size) {
        *size = cookie_bytes;
        std::memcpy(cookie, cookie_for(ssl), cookie_bytes);
        return 1;
    }

    static int check_cookie(SSL* ssl, const unsigned char* cookie, unsigned size) {
        return size == cookie_bytes && CRYPTO_memcmp(cookie, cookie_for(ssl), size) == 0 ? 1 : 0;
    }

    // OpenSSL's own second for each lost packet would be most of the time that joining takes.
    static unsigned next_timeout_us(SSL* /*ssl*/, unsigned last_us) {
        return last_us == 0 ? 220'000 : std::min(last_us * 5 / 4, 1'000'000U);
    }
};

DtlsContext::DtlsContext(const Key& key, Side side) : context_(SSL_CTX_new(DTLS_method()), SSL_CTX_free), side_(side) {
    fill_randomly(cookie_secret_);
    // DTLS carries a key in a certificate, of which nothing else is read.
    const std::unique_ptr<X509, decltype(&X509_free)> certificate(X509_new(), X509_free);
    X509_gmtime_adj(X509_getm_notBefore(certificate.get()), 0);
    X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 0);
    X509_set_pubkey(certificate.get(), key.handle());
    X509_sign(certificate.get(), key.handle(), EVP_sha256());

    SSL_CTX* context = context_.get();
    const bool is_set = context != nullptr && SSL_CTX_set_min_proto_version(context, DTLS1_2_VERSION) == 1 &&
                        SSL_CTX_set_max_proto_version(context, DTLS1_2_VERSION) == 1 &&
                        SSL_CTX_set_cipher_list(context, "ECDHE-ECDSA-CHACHA20-POLY1305") == 1 &&
                        SSL_CTX_set1_groups_list(context, "X25519:P-256") == 1 &&
                        SSL_CTX_set1_sigalgs_list(context, "ECDSA+SHA256") == 1 &&
                        SSL_CTX_use_certificate(context, certificate.get()) == 1 &&
                        SSL_CTX_use_PrivateKey(context, key.handle()) == 1;
    assert(is_set);
    SSL_CTX_set_options(context, SSL_OP_NO_QUERY_MTU | SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_mode(context, SSL_MODE_NO_AUTO_CHAIN);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_max_cert_list(context, 2048);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
    SSL_CTX_set_cert_verify_callback(context, [](X509_STORE_CTX*, void*) { return 1; }, nullptr);
    SSL_CTX_set_cookie_generate_cb(context, Dtls::Callbacks::make_cookie);
    SSL_CTX_set_cookie_verify_cb(context, Dtls::Callbacks::check_cookie);
}

Dtls::Dtls(const DtlsContext& context) : context_(context), ssl_(SSL_new(context.context_.get())) {
    BIO* bio = BIO_new(Callbacks::datagrams());
    assert(ssl_ != nullptr && bio != nullptr);
    BIO_set_data(bio, this);
    BIO_set_init(bio, 1);
    SSL_set_bio(ssl_, bio, bio);
    SSL_set_app_data(ssl_, this);
    SSL_set_mtu(ssl_, max_datagram);
    DTLS_set_timer_cb(ssl_, Callbacks::next_timeout_us);
    if (context.side_ == Side::server)
        SSL_set_accept_state(ssl_);
    else
        SSL_set_connect_state(ssl_);
}

Dtls::~Dtls() {
    SSL_free(ssl_);
}

bool Dtls::screen(ByteSpan datagram, ByteSpan origin) {
    const Digest& secret = context_.cookie_secret_;
    HMAC(EVP_sha256(), secret.data(), secret.size(), origin.data(), origin.size(), cookie_.data(), nullptr);
    const std::unique_ptr<BIO_ADDR, decltype(&BIO_ADDR_free)> unused(BIO_ADDR_new(), BIO_ADDR_free);
    arrived_ = datagram;
    const int outcome = DTLSv1_listen(ssl_, unused.get());
    arrived_ = {};
    ERR_clear_error();
    return outcome == 1;
}

void Dtls::check(int outcome) {
    if (outcome <= 0 && SSL_get_error(ssl_, outcome) != SSL_ERROR_WANT_READ) state_ = State::failed;
    if (outcome <= 0) ERR_clear_error();
}

void Dtls::greet() {
    if (state_ != State::greeting) return;
    if (std::exchange(has_begun_, true) && arrived_.empty()) {
        if (DTLSv1_handle_timeout(ssl_) < 0) state_ = State::failed;
        return ERR_clear_error();
    }
    const int outcome = SSL_do_handshake(ssl_);
    check(outcome);
    if (outcome == 1) state_ = State::open;
}

void Dtls::take(ByteSpan datagram, const std::function<void(ByteSpan)>& deliver) {
    arrived_ = datagram;
    greet();
    std::array<std::uint8_t, max_datagram> plain;
    while (state_ == State::open) {
        const int size = SSL_read(ssl_, plain.data(), plain.size());
        check(size);
        if (size <= 0) break;
        deliver({plain.data(), static_cast<std::size_t>(size)});
    }
    arrived_ = {};
}

void Dtls::send(ByteSpan plain) {
    if (state_ == State::open) check(SSL_write(ssl_, plain.data(), static_cast<int>(plain.size())));
}

std::string Dtls::peer_fingerprint() const {
    return fingerprint_of(X509_get0_pubkey(SSL_get0_peer_certificate(ssl_)));
}

}  // namespace chamfer::net
