#include "core/fail.h"
#include "core/numeric.h"
#include "hmm/discrete.h"
#include "hmm/general/emitter.h"
#include "hmm/general/tables.h"

namespace hymm::hmm {
namespace {

DiscreteEmissions emissions_of(const Categories& categories) {
  Matrix table(static_cast<int>(categories.probabilities.size() / categories.symbols),
               categories.symbols);
  std::ranges::copy(categories.probabilities, table.data());
  return DiscreteEmissions(table);
}

class CategoryEmitter final : public Emitter {
 public:
  CategoryEmitter(const Categories& categories, std::span<const int> symbols)
      : emissions_(emissions_of(categories)), symbols_(symbols) {}

  Matrix scores(int first, int count) const override {
    const std::span<const int> block = symbols_.subspan(first, count);
    for (const int symbol : block) {
      if (symbol >= 0 && symbol < emissions_.symbols()) continue;
      fail("the data has the symbol {}, and the model 0 to {}; train it for more symbols", symbol,
           emissions_.symbols() - 1);
    }
    return emissions_.scores(block);
  }

  std::size_t statistics_size() const override {
    return static_cast<std::size_t>(emissions_.symbols()) * emissions_.states();
  }

  /// The statistics have a row per symbol, so that a step adds to values that lie together.
  void accumulate(int first, MatrixView posteriors, std::span<double> statistics) const override {
    const std::size_t states = emissions_.states();
    for (int t = 0; t < posteriors.rows; ++t) {
      double* counts = &statistics[symbols_[first + t] * states];
      for (int s = 0; s < states; ++s) counts[s] += posteriors(t, s);
    }
  }

  void reestimate(std::span<const double> statistics, const FitOptions& options,
                  std::span<const double> /*spread*/, Parameters& model) const override {
    if (!options.weights) return;
    const std::size_t states = emissions_.states();
    const std::size_t symbols = emissions_.symbols();
    std::vector<double> by_state(statistics.size());
    for (std::size_t i = 0; i < statistics.size(); ++i) {
      by_state[i % states * symbols + i / states] = statistics[i];
    }
    reestimate_rows(by_state, options.weight_count, emissions_.symbols(),
                    std::get<Categories>(model.emissions).probabilities);
  }

 private:
  DiscreteEmissions emissions_;
  std::span<const int> symbols_;
};

}  // namespace

std::unique_ptr<const Emitter> make_emitter(const Categories& categories, const Sequences& data) {
  const auto* symbols = std::get_if<std::span<const int>>(&data.values);
  if (symbols == nullptr || data.width != 1) {
    fail("the model is for symbols; give it one whole number per step");
  }
  return std::make_unique<CategoryEmitter>(categories, *symbols);
}

}  // namespace hymm::hmm
