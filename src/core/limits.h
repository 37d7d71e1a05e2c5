// The stated limits of docs/limits.md. Input past one is refused before memory is spent on it.
#pragma once

namespace hymm::limits {

inline constexpr int kClasses = 2'000;
inline constexpr int kChannels = 1'024;

}  // namespace hymm::limits
