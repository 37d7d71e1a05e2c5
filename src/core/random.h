#pragma once

#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace hymm {

/// SplitMix64. The standard distributions differ between libraries, and the standard engines are
/// too slow to seed once per example.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// An independent generator for item `index`, the same whichever thread asks, and whenever.
  Random fork(std::uint64_t index) const { return Random(mix(state_ ^ mix(index + kGolden))); }

  std::uint64_t bits() { return mix(state_ += kGolden); }
  /// In [0, bound).
  int below(int bound) { return static_cast<int>(((bits() >> 32) * bound) >> 32); }
  /// In [low, high).
  float uniform(float low = 0, float high = 1) {
    return low + (high - low) * static_cast<float>(bits() >> 40) * 0x1p-24F;
  }
  /// In [1 / limit, limit), as often below 1 as above.
  float factor(float limit) { return std::pow(limit, uniform(-1, 1)); }
  bool chance(float probability) { return uniform() < probability; }

  /// Box and Muller's transform.
  float normal() {
    const float radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(uniform(0, 6.2831853F));
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (int i = static_cast<int>(items.size()); i > 1; --i) {
      std::swap(items[i - 1], items[below(i)]);
    }
  }

  std::vector<int> permutation(int count) {
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    shuffle(order);
    return order;
  }

 private:
  static constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;

  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

}  // namespace hymm
