// How a model pools the looks that its front end offers.
#include <gmock/gmock.h>

#include <cmath>

#include "recognizer/model.h"

namespace hymm::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;

/// A pattern's traits are its probabilities of two classes.
Pattern leaning(float first) { return {Matrix(1, 1), {first, 1 - first}}; }

class TraitReader : public Member {
 public:
  std::vector<float> score(const Pattern& pattern, std::span<const int> candidates) const override {
    std::vector<float> scores;
    for (const int c : candidates) scores.push_back(std::log(pattern.traits[c]));
    return scores;
  }
  Record save() const override { return {}; }
};

class FixedLook : public FrontEnd {
 public:
  explicit FixedLook(float first) : look_(leaning(first)) {}

  std::vector<Pattern> second_looks(const Pattern& /*pattern*/) const override { return {look_}; }

  InputKind kind() const override { return InputKind::speech; }
  Pattern extract(const Signal& /*signal*/) const override { return look_; }
  Pattern placeholder() const override { return look_; }
  ViewPointer sequence_view(std::span<const Pattern> /*training*/,
                            const TrainOptions& /*options*/) const override {
    return nullptr;
  }
  Record save() const override { return {}; }

 private:
  Pattern look_;
};

/// Of one class, the second is the unknown one.
Answer answer_after(float first_look, float second_look, const std::vector<std::string>& classes) {
  const std::vector<Evidence> evidence = {{{.weight = 1}}};
  const Model model{.front_end = std::make_shared<FixedLook>(second_look),
                    .classes = classes,
                    .has_unknown_class = classes.size() == 1,
                    .members = {{"traits", std::make_shared<TraitReader>()}},
                    .fusion = Fusion(evidence, {}, 0),
                    .verifier = Verifier(evidence, {.classes = 2}, 0)};
  return model.recognize(leaning(first_look));
}

TEST(PooledLooks, GiveTheGeometricMeanButOnlyInDoubt) {
  // Odds of 4 and of 1 / 16 pool to 1 / 2.
  const Answer pooled = answer_after(0.8F, 1.0F / 17, {"a", "b"});
  EXPECT_EQ(pooled.label, "b");
  EXPECT_THAT(pooled.probabilities,
              ElementsAre(DoubleNear(1.0 / 3, 1e-5), DoubleNear(2.0 / 3, 1e-5)));
  EXPECT_NEAR(answer_after(0.95F, 0.001F, {"a", "b"}).probabilities[0], 0.95, 1e-5);
}

TEST(PooledLooks, CanRefuseButNeverOverturnAWinOfTheUnknownClass) {
  EXPECT_EQ(answer_after(0.6F, 0.99F, {"a"}).label, "a");
  EXPECT_EQ(answer_after(0.6F, 0.01F, {"a"}).label, "");
  EXPECT_EQ(answer_after(0.4F, 0.99F, {"a"}).label, "");
}

}  // namespace
}  // namespace hymm::testing
