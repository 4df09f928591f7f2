#include "net/keys.hpp"

#include <fmt/ranges.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/rand.h>

#include <cassert>

#include "core/secret_file.hpp"
#include "net/packing.hpp"

namespace chamfer::net {
namespace {

using MemoryBio = std::unique_ptr<BIO, decltype(&BIO_free)>;

}  // namespace

Digest digest_of(ByteSpan bytes) {
    Digest digest{};
    const int done = EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_sha256(), nullptr);
    assert(done == 1);
    return digest;
}

std::string to_hex(ByteSpan bytes) {
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

void fill_randomly(std::span<std::uint8_t> bytes) {
    const int done = RAND_bytes(bytes.data(), static_cast<int>(bytes.size()));
    assert(done == 1);
}

bool is_same_secret(std::string_view one, std::string_view other) {
    return CRYPTO_memcmp(digest_of(bytes_in(one)).data(), digest_of(bytes_in(other)).data(), sizeof(Digest)) == 0;
}

Key::Key(EVP_PKEY* key) : key_(key, EVP_PKEY_free) {}

Key Key::generate() {
    EVP_PKEY* key = EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256");
    assert(key != nullptr);
    return Key(key);
}

Result<Key> Key::keep_in(const Path& file) {
    if (!is_file(file)) {
        const MemoryBio out(BIO_new(BIO_s_mem()), BIO_free);
        PEM_write_bio_PrivateKey(out.get(), generate().handle(), nullptr, nullptr, 0, nullptr, nullptr);
        char* text = nullptr;
        const auto size = static_cast<std::size_t>(BIO_get_mem_data(out.get(), &text));
        TRY(create_secret_file(file, {text, size}));
    }
    const std::string text = TRY(read_text(file, 1 << 16));
    const MemoryBio in(BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free);
    // Without this, OpenSSL would ask the terminal for a pass phrase.
    pem_password_cb* const no_phrase = [](char*, int, int, void*) { return -1; };
    Key key(PEM_read_bio_PrivateKey(in.get(), nullptr, no_phrase, nullptr));
    ERR_clear_error();
    if (key.handle() == nullptr || EVP_PKEY_is_a(key.handle(), "EC") != 1 || EVP_PKEY_get_bits(key.handle()) != 256)
        return fail({.file = file,
                     .cause = "this is not a P-256 private key",
                     .remedy = "restore it from a backup, or remove it to start again as a stranger to everyone"});
    return key;
}

std::string Key::fingerprint() const {
    return fingerprint_of(handle());
}

std::string fingerprint_of(const EVP_PKEY* key) {
    unsigned char* bytes = nullptr;
    const int size = i2d_PUBKEY(key, &bytes);
    const Digest digest = digest_of({bytes, static_cast<std::size_t>(std::max(size, 0))});
    OPENSSL_free(bytes);
    return to_hex(digest);
}

}  // namespace chamfer::net
