#include <gtest/gtest.h>

#include <functional>

#include "core/numeric.h"
#include "hymm/train.h"
#include "support/movements.h"

namespace hymm::testing {
namespace {

Recognizer train_briefly(const std::vector<Example>& examples, InputKind kind, int threads = 1) {
  return train(examples, {.input = kind, .effort = 0.03}, {.threads = threads}).recognizer;
}

class Movements : public ::testing::TestWithParam<InputKind> {
 protected:
  /// Trains on three takes of four kinds and tries a new take of each, all changed by `change`.
  static void expect_learnt(int rows, int channels, const std::function<void(Matrix&)>& change) {
    Random random(5);
    const auto take = [&](int kind) {
      Series series = movement_of(kind, random, rows, channels);
      change(series.values);
      return series;
    };
    std::vector<Example> examples;
    examples.reserve(12);
    for (int i = 0; i < 12; ++i) examples.push_back(series_example(take(i % 4), i % 4));
    const Recognizer recognizer = train_briefly(examples, GetParam());
    for (int kind = 0; kind < 4; ++kind) {
      EXPECT_EQ(recognizer.recognize(take(kind)).best, std::to_string(kind));
    }
  }
};

INSTANTIATE_TEST_SUITE_P(SeriesRecipe, Movements,
                         ::testing::Values(InputKind::series, InputKind::pen),
                         [](const auto& kind) { return std::string(name_of(kind.param)); });

TEST_P(Movements, AreLearntAtAnyLengthAndWidth) {
  for (const auto& [rows, channels] : {std::pair(3, 3), std::pair(4000, 2), std::pair(30, 64)}) {
    SCOPED_TRACE(rows);
    expect_learnt(rows, channels, [](Matrix& /*values*/) {});
  }
}

TEST_P(Movements, AreLearntInAnyUnitBesideConstantAndEqualColumns) {
  for (const float unit : {1e-9F, 1e9F}) {
    expect_learnt(40, 4, [&](Matrix& values) {
      for (int r = 0; r < values.rows(); ++r) {
        values(r, 2) = values(r, 1);
        values(r, 3) = 7;
      }
      for (float& value : values.values()) value *= unit;
    });
  }
}

TEST_P(Movements, AreLearntFromOneExampleEach) {
  const Recognizer recognizer = train_briefly(movement_examples(20, 1), GetParam());
  Random random(6);
  for (int kind = 0; kind < 20; ++kind) {
    EXPECT_EQ(recognizer.recognize(movement_of(kind, random)).best, std::to_string(kind));
  }
}

TEST_P(Movements, OfOneClassAreToldFromOthers) {
  const Recognizer recognizer = train_briefly(movement_examples(1, 8), GetParam());
  Random random(7);
  int accepted = 0;
  for (int i = 1; i <= 10; ++i) {
    accepted += recognizer.recognize(movement_of(0, random)).label == "0" ? 1 : 0;
    EXPECT_EQ(recognizer.recognize(movement_of(i, random)).label, "");
  }
  EXPECT_GE(accepted, 8);
  EXPECT_EQ(recognizer.recognize(Series{Matrix(50, 3)}).label, "");
}

TEST_P(Movements, ThatAreAllAlikeGiveAFiniteModel) {
  const Series flat{Matrix(9, 2, 1)};
  const std::vector<Example> examples = {series_example(flat, 0), series_example(flat, 0),
                                         series_example(flat, 1), series_example(flat, 1)};
  const Recognizer recognizer =
      Recognizer::from_bytes(train_briefly(examples, GetParam()).to_bytes());
  EXPECT_NEAR(mean(recognizer.recognize(Series{Matrix(5, 2, 1e12F)}).probabilities), 0.5, 1e-6);
}

TEST_P(Movements, GiveTheSameModelOnAnyThreads) {
  const std::vector<Example> examples = movement_examples(3, 3);
  EXPECT_EQ(train_briefly(examples, GetParam(), 3).to_bytes(),
            train_briefly(examples, GetParam()).to_bytes());
}

TEST(SeriesRecipe, RefusesASignatureThatIsAnothersOrDrawnSlowly) {
  const Recognizer recognizer = train_briefly(movement_examples(5, 5, 120), InputKind::pen);
  Random random(8);
  for (int signer = 0; signer < 5; ++signer) {
    const std::string claim = std::to_string(signer);
    EXPECT_TRUE(recognizer.verify(movement_of(signer, random, 110), claim).accepted);
    EXPECT_FALSE(recognizer.verify(movement_of(signer, random, 480), claim).accepted);
    EXPECT_FALSE(recognizer.verify(movement_of(signer + 1, random, 120), claim).accepted);
  }
}

}  // namespace
}  // namespace hymm::testing
