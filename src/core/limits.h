// The stated limits of docs/limits.md. Input past one is refused before memory is spent on it.
#pragma once

#include <cstdint>

namespace hymm::limits {

inline constexpr int kClasses = 2'000;
inline constexpr int kExamples = 500'000;  ///< in one data set; predictions have no limit
inline constexpr int kStates = 1'000;      ///< of one HMM
inline constexpr int kMixtures = 256;      ///< Gaussians of one state

inline constexpr int kAudioSeconds = 600;
inline constexpr int kAudioSamples = kAudioSeconds * 96'000;  ///< of one channel
inline constexpr int kAudioChannels = 64;
inline constexpr int kLowestSampleRate = 4'000;
inline constexpr int kHighestSampleRate = 384'000;

inline constexpr std::int64_t kPixels = 120'000'000;
inline constexpr int kImageSide = 65'535;

inline constexpr int kChannels = 1'024;
inline constexpr int kSeriesRows = 1'000'000;             ///< of one example
inline constexpr std::int64_t kTableValues = 30'000'000;  ///< in one file
inline constexpr int kGapRows = 10;                       ///< missing values in a row
inline constexpr std::int64_t kLineBytes = 64 << 20;

inline constexpr std::int64_t kFileBytes = 250 << 20;
inline constexpr std::int64_t kModelBytes = 1'000 << 20;
inline constexpr std::int64_t kModelHeaderBytes = 32 << 20;

}  // namespace hymm::limits
