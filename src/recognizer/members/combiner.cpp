#include "recognizer/members/combiner.h"

#include <fmt/core.h>

#include "core/numeric.h"
#include "hymm/error.h"

namespace hymm {

RankRange ranks_of(const CommitteeOptions& options, int members) {
  using Combiner = CommitteeOptions::Combiner;
  if (options.combiner == Combiner::sum_seg) return {1, members};
  if (options.combiner == Combiner::top_n_seg) return {1, std::min(options.top_n, members)};
  if (options.combiner != Combiner::top_seg_m_to_n) return {1, 1};
  if (options.top_m > options.top_n) {
    throw OptionError(fmt::format("top-m is {} but top-n only {}; raise top-n or lower top-m",
                                  options.top_m, options.top_n));
  }
  return {std::min(options.top_m, members), std::min(options.top_n, members)};
}

std::vector<float> combine(MatrixView outputs, RankRange ranks) {
  Matrix by_class = transpose(outputs);
  std::vector<float> sums(outputs.cols);
  for (int c = 0; c < outputs.cols; ++c) {
    const std::span<float> ranked = by_class.row(c);
    std::ranges::sort(ranked, std::greater());
    sums[c] = std::accumulate(ranked.begin() + ranks.first - 1, ranked.begin() + ranks.last, 0.0F);
  }
  return sums;
}

}  // namespace hymm
