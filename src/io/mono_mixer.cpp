#include <array>
#include <cmath>
#include <numeric>

#include "io/audio.h"

namespace hymm::io {
namespace {

/// The sum of products about the means. It is summed in lanes so that the loop vectorises.
double co_moment(std::span<const float> a, std::span<const float> b) {
  constexpr std::size_t kLanes = 16;
  std::array<float, kLanes> sum_a{};
  std::array<float, kLanes> sum_b{};
  std::array<float, kLanes> products{};
  const std::size_t size = a.size() / kLanes * kLanes;
  for (std::size_t i = 0; i < size; i += kLanes) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const float x = a[i + lane] - a[0];  // an offset would swamp a quiet signal
      const float y = b[i + lane] - b[0];
      sum_a[lane] += x;
      sum_b[lane] += y;
      products[lane] += x * y;
    }
  }
  const auto total = [](const auto& lanes) {
    return std::accumulate(lanes.begin(), lanes.end(), 0.0);
  };
  return size == 0 ? 0 : total(products) - total(sum_a) * total(sum_b) / static_cast<double>(size);
}

}  // namespace

void MonoMixer::append(std::span<const float> interleaved, std::vector<float>& samples) {
  const std::size_t count = interleaved.size() / channels_;
  if (channels_ == 1) {
    samples.insert(samples.end(), interleaved.begin(), interleaved.end());
    return;
  }
  samples.resize(samples.size() + count);
  channel_.resize(count);
  const auto mix = std::span(samples).last(count);
  const float share = 1 / static_cast<float>(channels_);
  for (std::size_t i = 0; i < count; ++i) mix[i] = share * interleaved[i * channels_];
  for (int c = 1; c < channels_; ++c) {
    for (std::size_t i = 0; i < count; ++i) channel_[i] = interleaved[i * channels_ + c];
    Agreement& so_far = agreements_[c - 1];
    so_far.mix += co_moment(mix, mix);
    so_far.own += co_moment(channel_, channel_);
    so_far.both += co_moment(mix, channel_);
    // A channel that is wired the other way round would cancel the rest, so it is turned over.
    constexpr double kOpposed = -0.3;
    const float weight =
        so_far.both < kOpposed * std::sqrt(so_far.mix * so_far.own) ? -share : share;
    for (std::size_t i = 0; i < count; ++i) mix[i] += weight * channel_[i];
  }
}

}  // namespace hymm::io
