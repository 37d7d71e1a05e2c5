#include <gmock/gmock.h>

#include "core/numeric.h"
#include "core/record.h"
#include "hymm/error.h"
#include "hymm/options.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

TEST(Numeric, ResizingAveragesDownAndInterpolatesUp) {
  EXPECT_TRUE(near(resize_rows(matrix_of({{0}, {3}, {9}}), 2), matrix_of({{1}, {7}}), 1e-6));
  EXPECT_TRUE(near(resize_rows(matrix_of({{0}, {4}}), 4), matrix_of({{0}, {1}, {3}, {4}}), 1e-6));
}

TEST(Numeric, MomentsKeepTheirDigitsFarFromZero) {
  ColumnMoments moments;
  moments.add(matrix_of({{1e9F, 1e-9F}, {1e9F + 256, 3e-9F}}));
  EXPECT_FLOAT_EQ(moments.variances()[0], 128 * 128);
  EXPECT_FLOAT_EQ(moments.variances()[1], 1e-18F);
}

TEST(Numeric, TopIndicesBreakTiesByOrder) {
  EXPECT_THAT(top_indices(std::vector<float>{1, 5, 3, 5}, 3), ::testing::ElementsAre(1, 3, 2));
}

TEST(Random, NormalsHaveUnitVarianceAndForksRepeat) {
  Random random(1);
  ColumnMoments moments;
  moments.add(random_matrix(20'000, 1, random));
  EXPECT_NEAR(moments.means()[0], 0, 0.03);
  EXPECT_NEAR(moments.variances()[0], 1, 0.03);
  EXPECT_EQ(random.fork(3).bits(), random.fork(3).bits());
  EXPECT_NE(random.fork(3).bits(), random.fork(4).bits());
}

TEST(Record, GettersRefuseWhatDoesNotFit) {
  Record record("stage");
  record.set("size", 2.5).set("weights", Matrix(2, 3));
  EXPECT_EQ(record.matrix("weights", 2).cols(), 3);
  EXPECT_THROW(record.matrix("weights", 3), Error);
  EXPECT_THROW(record.integer("size", 0, 9), Error);
  EXPECT_THROW(record.number("size", 0, 2), Error);
  EXPECT_THROW(record.text("size"), Error);
  EXPECT_THROW(record.child("absent"), Error);
}

TEST(Settings, ParseDecimalsAndWordsAndRefuseTheRest) {
  TrainOptions options;
  const Settings settings = options.settings();
  settings.set("seed", "010");
  settings.set("method", "segment-svm");
  EXPECT_EQ(options.seed, 10);
  EXPECT_EQ(options.method, Method::segment_svm);
  EXPECT_THROW(settings.set("states", "-1"), OptionError);
  EXPECT_THROW(settings.set("give-up", "nan"), OptionError);
  EXPECT_THROW(settings.set("method", "best"), OptionError);
  EXPECT_THROW(settings.set("colour", "red"), OptionError);
  options.hmm.mixtures = -3;
  EXPECT_THROW(settings.validate(), OptionError);
}

}  // namespace
}  // namespace hymm::testing
