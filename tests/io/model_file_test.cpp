#include "io/model_file.h"

#include <cmath>
#include <limits>

#include "core/half.h"
#include "scratch.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

using ::testing::HasSubstr;

Record sample_record() {
  Record stage("stage");
  stage.set("weights", matrix_of({{0.1F, -2e-30F}, {3e30F, 4}}))
      .set("sizes", std::vector{3, 70'001});
  Record record("model");
  record.set("labels", std::vector<std::string>{"a,\"b\"", "سلام"})
      .set("floor", 0.1)
      .set("halves", matrix_of({{0.5F, -65504, 0x1p-24F}}))
      .set("none", std::vector<Record>{})
      .set("stages", std::vector{stage, stage});
  return record;
}

/// As a tool would edit a model that knew how to mend its checksum.
std::string forged(std::string_view from, std::string_view to) {
  std::string bytes = io::encode_model(sample_record());
  bytes.replace(bytes.find(from), from.size(), to);
  io::seal_model(bytes);
  return bytes;
}

std::string model_refusal(const std::string& bytes) {
  return refusal([&] { io::decode_model(bytes); });
}

TEST(Half, EveryFiniteHalfHasTheValueThatIeee754GivesIt) {
  for (int bits = 0; bits < 0x10000; ++bits) {
    const int exponent = bits >> 10 & 31;
    if (exponent == 31) continue;
    const int significand = (bits & 1023) + (exponent > 0 ? 1024 : 0);
    const auto value = static_cast<float>(
        std::ldexp(bits >> 15 ? -1.0 * significand : significand, std::max(exponent, 1) - 25));
    ASSERT_EQ(from_half_bits(bits), value);
    ASSERT_EQ(nearest_half(value), value);
    ASSERT_EQ(to_half_bits(value), bits);
  }
}

TEST(Half, RoundsToNearestWithTiesToEvenAndStaysFinite) {
  std::vector<float> values{2049, 2051, 2049.1F, 1e9F, -1e9F, 0x1p-26F, 0x1.8p-25F};
  round_to_half(values);
  EXPECT_EQ(values, (std::vector<float>{2048, 2052, 2050, 65504, -65504, 0, 0x1p-24F}));
}

TEST(ModelFile, GivesBackEveryFieldExactly) {
  const std::string bytes = io::encode_model(sample_record());
  const Record record = io::decode_model(bytes);
  EXPECT_EQ(record.texts("labels"), sample_record().texts("labels"));
  EXPECT_EQ(record.number("floor"), 0.1);
  EXPECT_EQ(record.matrix("halves"), sample_record().matrix("halves"));
  EXPECT_TRUE(record.children("none").empty());
  const Record& stage = record.children("stages").at(1);
  EXPECT_EQ(stage.matrix("weights"), matrix_of({{0.1F, -2e-30F}, {3e30F, 4}}));
  EXPECT_EQ(stage.integers("sizes", 2, 0, 100'000), (std::vector{3, 70'001}));
  EXPECT_EQ(io::encode_model(record), bytes);
}

TEST(ModelFile, StoresAsHalvesOnlyWhatLosesNothing) {
  const std::string bytes = io::encode_model(sample_record());
  EXPECT_THAT(bytes, HasSubstr(R"("halves":{"dtype":"F16","shape":[1,3],"data_offsets":[48,54]})"));
  EXPECT_THAT(bytes, HasSubstr(R"("stages.0.sizes":{"dtype":"F32")"));
}

TEST(ModelFile, RefusesEveryCutAndEveryChangedByte) {
  const std::string bytes = io::encode_model(sample_record());
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string changed = bytes;
    changed[i] ^= 1;
    ASSERT_THROW(io::decode_model(changed), Error) << i;
    ASSERT_THROW(io::decode_model(bytes.substr(0, i)), Error) << i;
  }
  EXPECT_THAT(model_refusal(bytes + ' '), HasSubstr("cut short or altered"));
}

TEST(ModelFile, SaysWhenItIsFromALaterVersion) {
  EXPECT_THAT(model_refusal(forged(R"("version":"1")", R"("version":"2")")), HasSubstr("later"));
}

TEST(ModelFile, ChecksWhatARightChecksumCovers) {
  EXPECT_THAT(model_refusal(forged("[1,3]", "[9,9]")), HasSubstr("side by side"));
  EXPECT_THAT(model_refusal(forged("dtype", "ftype")), HasSubstr("malformed"));
  EXPECT_THAT(model_refusal(forged("F16", "I16")), HasSubstr("F16 or F32"));
  EXPECT_THAT(model_refusal(forged("\xFF\xFB", "\xFF\xFF")), HasSubstr("finite"));
}

TEST(ModelFile, RefusesRecordsNestedWithoutEnd) {
  Record record;
  for (int depth = 0; depth < 40; ++depth) record = Record().set("inner", record);
  EXPECT_THAT(model_refusal(io::encode_model(record)), HasSubstr("damaged"));
}

TEST(ModelFile, NeverSavesWhatCouldNotBeLoaded) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  EXPECT_THROW(io::encode_model(Record().set("x", kInfinity)), Error);
  EXPECT_THROW(io::encode_model(Record().set("x", matrix_of({{kInfinity}}))), Error);
  EXPECT_THROW(io::encode_model(Record().set("x", std::string("caf\xE9"))), Error);
}

TEST(ModelFile, MayReplaceOnlyAModelOrAnEmptyFile) {
  const Scratch scratch;
  const auto verdict = [](const std::filesystem::path& path) {
    return refusal([&] { io::check_model_destination(path); });
  };
  EXPECT_NO_THROW(io::check_model_destination(scratch.path() / "new"));
  EXPECT_NO_THROW(io::check_model_destination(scratch.write("empty")));
  EXPECT_NO_THROW(io::check_model_destination(scratch.write("old", io::encode_model({}))));
  EXPECT_THAT(verdict(scratch.write("thesis", "Chapter 1")), HasSubstr("is not a hymm model"));
  EXPECT_THAT(verdict(scratch.path()), HasSubstr("is not a hymm model"));
  EXPECT_THAT(verdict(scratch.path() / "absent/new"), HasSubstr("cannot be written"));
}

}  // namespace
}  // namespace hymm::testing
