#pragma once

#include <array>
#include <memory>

#include "net/link.hpp"

struct evp_pkey_st;

namespace chamfer::net {

using Digest = std::array<std::uint8_t, 32>;

/// SHA-256.
Digest digest_of(ByteSpan bytes);
std::string to_hex(ByteSpan bytes);
void fill_randomly(std::span<std::uint8_t> bytes);
/// Takes the same time wherever they differ.
bool is_same_secret(std::string_view one, std::string_view other);

/// Who a player or a server is: a P-256 key pair.
class Key {
public:
    static Key generate();
    /// Makes the file if there is none.
    static Result<Key> keep_in(const Path& file);

    /// What others know it by: the digest of its public half, in hex.
    [[nodiscard]] std::string fingerprint() const;
    [[nodiscard]] evp_pkey_st* handle() const { return key_.get(); }

private:
    explicit Key(evp_pkey_st* key);
    std::shared_ptr<evp_pkey_st> key_;
};

std::string fingerprint_of(const evp_pkey_st* key);

}  // namespace chamfer::net
