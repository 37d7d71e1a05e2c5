#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace hymm {

/// XXH3, 64 bits: it finds damage and duplicates, not forgery.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

}  // namespace hymm
