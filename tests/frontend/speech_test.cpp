#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numbers>

#include "core/numeric.h"
#include "frontend/deltas.h"
#include "frontend/speech/augmenter.h"
#include "frontend/speech/cepstra.h"
#include "hymm/error.h"
#include "support/each_target.h"
#include "support/matrices.h"
#include "support/tunes.h"

namespace hymm::testing {
namespace {

SpeechFrontEnd speech_front_end_at(int rate) {
  const std::vector<std::shared_ptr<const Signal>> sample = {
      std::make_shared<Signal>(Audio{.rate = rate})};
  return {sample, {}};
}

Audio sine_wave(double hertz, int rate) {
  Audio audio{std::vector<float>(rate / 2), rate};
  for (int n = 0; n < rate / 2; ++n)
    audio.samples[n] = std::sin(2 * std::numbers::pi * hertz * n / rate);
  return audio;
}

/// Frames of two sounds, whose power rises or falls by 20 dB over 16 bands.
Pattern slopes(Random& random) {
  Pattern pattern{Matrix(40, 16)};
  for (int t = 0; t < 40; ++t) {
    for (int band = 0; band < 16; ++band) {
      const int step = t < 20 ? band : 15 - band;
      pattern.values(t, band) = power_ratio(-20.0 * step / 15 + random.uniform(-1, 1));
    }
  }
  return pattern;
}

TEST(SecondLooks, TurnTheBackgroundDownAndChangeThePace) {
  Pattern word{Matrix(100, 16, 0.1F)};
  for (int t = 30; t < 70; ++t) std::ranges::fill(word.values.row(t), 1);
  const std::vector<Pattern> looks = SecondLooks(SecondLooks().save()).at(word, 7);
  ASSERT_EQ(looks.size(), 2);
  EXPECT_EQ(looks[0].values.rows(), 116);
  EXPECT_EQ(looks[1].values.rows(), 86);
  for (const Pattern& look : looks) {
    EXPECT_NEAR(look.values(look.values.rows() / 2, 5), 1, 1e-5);
    // The background keeps a tenth of itself, and the word 1 - 1.2 * 0.1.
    EXPECT_NEAR(look.values(0, 5), 0.01 / 0.88, 1e-5);
  }
}

TEST(SecondLooks, OfOneSilentFrameAreFinite) {
  const std::vector<Pattern> looks = SecondLooks().at({Matrix(1, 16)}, 7);
  ASSERT_EQ(looks.size(), 2);
  for (const Pattern& look : looks) EXPECT_EQ(look.values, Matrix(1, 16));
}

TEST(Infill, RaisesThinnedBandsOnlyInARecordingWithHoles) {
  Random random(1);
  const std::vector<Pattern> training = {slopes(random), slopes(random), slopes(random)};
  const Infill infill(training);
  Matrix powers = slopes(random).values;
  powers(10, 0) = 0.1F;  // of about 1
  Matrix narrow = powers;
  ASSERT_TRUE(infill.restore(narrow, 12));
  EXPECT_EQ(narrow(10, 0), 0.1F);

  for (int t = 5; t < 15; ++t) std::ranges::fill(powers.row(t).subspan(3, 3), 0);
  ASSERT_TRUE(infill.restore(powers, 16));
  EXPECT_NEAR(powers(10, 0), 0.3, 0.05);
}

TEST(Infill, MendsHolesAndAMissingTopAndLeavesWholeWordsAlone) {
  Random random(1);
  const std::vector<Pattern> training = {slopes(random), slopes(random), slopes(random)};
  const Infill infill(Infill(training).save(), 16);
  const Matrix whole = slopes(random).values;
  Matrix powers = whole;
  EXPECT_FALSE(infill.restore(powers, 16));
  EXPECT_EQ(powers, whole);

  for (int t = 0; t < 40; ++t) {
    if (t % 20 > 4 && t % 20 < 15) std::ranges::fill(powers.row(t).subspan(3, 3), 0);
    std::ranges::fill(powers.row(t).last(4), 0);
  }
  ASSERT_TRUE(infill.restore(powers, 12));
  for (const int t : {10, 30}) {
    EXPECT_EQ(powers(t, 0), whole(t, 0));
    EXPECT_NEAR(10 * std::log10(powers(t, 4) / whole(t, 4)), -3, 2);
    EXPECT_NEAR(10 * std::log10(powers(t, 14) / whole(t, 14)), 0, 2);
  }
}

RC_GTEST_PROP(SpectrumStream, GivesTheSameSpectraWhateverTheChunks, ()) {
  const int rate = *rc::gen::element(8000, 16000, 44100);
  const int largest_chunk = *rc::gen::element(3, 170, 5000);
  Random random(*rc::gen::arbitrary<int>());
  const Audio audio = tune_of("a", random, rate);
  const SpectrumAnalyzer analyzer(SpectrumSettings{});

  SpectrumStream stream(analyzer, rate);
  std::vector<Matrix> parts;
  for (std::span<const float> rest = audio.samples; !rest.empty();) {
    const int count = std::min(length(rest), random.below(largest_chunk + 1));
    parts.push_back(stream.push(rest.first(count)));
    rest = rest.subspan(count);
  }
  parts.push_back(stream.finish());
  RC_ASSERT(stack_rows(parts) == analyzer.analyze(audio));
}

TEST(SpectrumAnalyzer, AToneFallsInItsBandAtAnySampleRate) {
  const SpectrumAnalyzer analyzer(SpectrumSettings{});
  const Matrix native = analyzer.analyze(sine_wave(analyzer.centres()[12], 16000));
  EXPECT_EQ(argmax(native.row(20)), 12);
  for (const int rate : {8000, 22050, 96000}) {
    const Matrix resampled = analyzer.analyze(sine_wave(analyzer.centres()[12], rate));
    EXPECT_NEAR(resampled(20, 12) / native(20, 12), 1, 0.01) << rate;
  }
}

TEST(FilterBank, SlaneysHasFortyFiltersLessThosePastHalfTheRate) {
  const auto centres = [](int rate) {
    return make_filter_bank(SpeechOptions::Filters::slaney, 0, rate, 512, 0).centres;
  };
  ASSERT_EQ(centres(16000).size(), 40);
  EXPECT_NEAR(centres(16000).front(), 200, 0.01);
  EXPECT_NEAR(centres(16000).back(), 6398.5, 1);
  EXPECT_EQ(centres(11025).size(), 36);
}

TEST(Cepstra, LpcMatchesTheClosedFormOfOnePole) {
  // x(n) = a x(n - 1) + e(n) has the autocorrelation a^k / (1 - a^2) and the cepstrum a^k / k.
  constexpr float kPole = 0.8F;
  std::vector<float> autocorrelation(6);
  std::vector<float> expected(6);
  for (int k = 0; k < 6; ++k) {
    autocorrelation[k] = std::pow(kPole, k) / (1 - kPole * kPole);
    expected[k] = k == 0 ? 0 : std::pow(kPole, k) / k;
  }
  std::vector<float> cepstrum(6);
  lpc_cepstrum(autocorrelation, cepstrum);
  EXPECT_TRUE(near(as_row(cepstrum), as_row(expected), 1e-5));
}

TEST(Cepstra, MfccsOfACosineShapedSpectrumAreOneCoefficient) {
  const SpectrumAnalyzer analyzer(SpectrumSettings{});
  Pattern pattern{Matrix(1, 32)};
  for (int b = 0; b < 32; ++b)
    pattern.values(0, b) = std::exp(std::cos(std::numbers::pi * 2 * (b + 0.5) / 32));
  const ViewPointer view = make_cepstra_view(
      analyzer, {.coefficients = 4, .deltas = 0, .floor = 1e-9, .mean_shares = {0}});
  EXPECT_TRUE(near(view->of(pattern), matrix_of({{0, 0, 4, 0}}), 1e-4));
}

TEST(Deltas, OfAParabolaAreItsDerivatives) {
  Matrix parabola(11, 1);
  for (int t = 0; t < 11; ++t) parabola(t, 0) = t * t;
  on_each_target([&] {
    EXPECT_TRUE(
        near(with_deltas(parabola, 2).view().row_range(5, 1), matrix_of({{25, 10, 2}}), 1e-4));
  });
}

TEST(SpeechFrontEnd, FindsTheSameWordDespiteLevelOffsetSilenceAndAClick) {
  const SpeechFrontEnd front_end = speech_front_end_at(8000);
  Random random(1);
  Audio audio = tune_of("abc", random);
  const Pattern clean = front_end.extract(audio);
  ASSERT_FALSE(clean.blank);
  EXPECT_NEAR(clean.values.rows() - clean.traits[0] - clean.traits[1], 36, 7);

  audio.samples.insert(audio.samples.begin(), 16000, 0.0F);
  std::fill_n(audio.samples.begin() + 800, 40, 30.0F);
  for (float& sample : audio.samples) sample = 0.03F * sample + 0.01F;
  const Pattern spoilt = front_end.extract(audio);
  EXPECT_EQ(spoilt.traits, clean.traits);
  EXPECT_TRUE(near(spoilt.values, clean.values, 0.01));
}

TEST(SpeechFrontEnd, SilenceSteadyNoiseAndAnInstantAreBlank) {
  const SpeechFrontEnd front_end = speech_front_end_at(16000);
  EXPECT_TRUE(front_end.extract(Audio{std::vector<float>(16000), 16000}).blank);
  EXPECT_TRUE(front_end.extract(Audio{std::vector<float>(160, 0.5F), 16000}).blank);
  Random random(1);
  for (const float memory : {0.0F, 0.9F, 0.999F}) {  // white to brown
    Audio noise{std::vector<float>(48000), 16000};
    float level = 0;
    for (float& sample : noise.samples) sample = level = memory * level + 0.01F * random.normal();
    EXPECT_TRUE(front_end.extract(noise).blank) << memory;
  }
}

TEST(SpeechFrontEnd, RefusesWhatIsNotSound) {
  const SpeechFrontEnd front_end = speech_front_end_at(8000);
  EXPECT_THROW(front_end.extract(Image{}), Error);
  EXPECT_THROW(front_end.extract(Audio{std::vector<float>(800), 0}), Error);
  EXPECT_THROW(front_end.extract(Audio{std::vector<float>(800, NAN), 8000}), Error);
}

TEST(SpeechAugmenter, VariantsAreFiniteAndKeepTheOrderOfTheFrames) {
  const SpeechFrontEnd front_end = speech_front_end_at(8000);
  Random random(1);
  const std::vector<Pattern> patterns = {front_end.extract(tune_of("abc", random)),
                                         front_end.placeholder()};
  const std::vector<Audio> recordings = {sine_wave(500, 16000)};
  const AugmenterPointer augmenter = make_speech_augmenter(
      front_end, std::make_shared<NoiseSources>(front_end, patterns, recordings, random), {});
  for (int i = 0; i < 200; ++i) {
    Augmenter::Variant variant = augmenter->vary(patterns[i % 2], random);
    ASSERT_TRUE(all_finite(variant.pattern.values.values()));
    ASSERT_EQ(variant.source_rows.size(), variant.pattern.values.rows());
    std::erase(variant.source_rows, -1);
    ASSERT_TRUE(std::ranges::is_sorted(variant.source_rows));
  }
}

}  // namespace
}  // namespace hymm::testing
