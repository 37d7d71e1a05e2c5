#include "support/movements.h"

#include <cmath>

namespace hymm::testing {

Series movement_of(int kind, Random& random, int rows, int channels) {
  Random own = Random(77).fork(kind);
  const float pace = random.factor(1.08F);
  Series series{Matrix(rows, channels)};
  for (int c = 0; c < channels; ++c) {
    for (int wave = 1; wave <= 3; ++wave) {
      const float size = own.uniform(0.3F, 1) * random.factor(1.1F);
      const float phase = own.uniform(0, 6.3F);
      for (int r = 0; r < rows; ++r) {
        series.values(r, c) +=
            size * std::sin(phase + 5 * wave * std::pow((r + 0.5F) / rows, pace));
      }
    }
  }
  return series;
}

std::vector<Example> movement_examples(int kinds, int takes, int rows, int channels) {
  Random random(1);
  std::vector<Example> examples;
  examples.reserve(kinds * takes);
  for (int i = 0; i < kinds * takes; ++i) {
    examples.push_back(series_example(movement_of(i % kinds, random, rows, channels), i % kinds));
  }
  return examples;
}

Example series_example(Series series, int label) {
  return {.name = "a take of " + std::to_string(label),
          .label = std::to_string(label),
          .signal = std::make_shared<Signal>(std::move(series))};
}

}  // namespace hymm::testing
