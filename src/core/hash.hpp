#pragma once

#include <cstdint>
#include <string_view>

namespace chamfer {

/// Scrambles a number (SplitMix64). Worlds and replays depend on its exact results.
constexpr std::uint64_t mix(std::uint64_t value) {
    value = (value + 1) * 0x9e3779b97f4a7c15;
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
}

constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    return mix(mix(hash) ^ value);
}

/// FNV-1a: the same on every machine and in every release, unlike std::hash.
constexpr std::uint64_t hash_text(std::string_view text, std::uint64_t hash = 0xcbf29ce484222325) {
    for (const char byte : text) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
    return hash;
}

}  // namespace chamfer
