#include "frontend/speech/speech_front_end.h"

#include <algorithm>

#include "core/fail.h"
#include "core/limits.h"
#include "core/numeric.h"
#include "kernels/elementwise.h"

namespace hymm {
namespace {

SpectrumSettings spectrum_for(SignalSample sample, const TrainOptions& options) {
  int rate = 16000;
  for (const auto& signal : sample) rate = std::min(rate, std::get<Audio>(*signal).rate);
  using Filters = SpeechOptions::Filters;
  Filters filters = options.speech.filters;
  if (filters == Filters::automatic) {
    filters = options.speech.cepstra == SpeechOptions::Cepstra::lpc ? Filters::none
              : options.method == Method::segment_svm               ? Filters::slaney
                                                                    : Filters::mel;
  }
  return SpectrumSettings::at_rate(std::max(rate, limits::kLowestSampleRate), filters);
}

std::vector<float> voice_weights(const SpectrumAnalyzer& analyzer) {
  constexpr double kRumbleHertz = 250;
  const SpectrumSettings& settings = analyzer.settings();
  std::vector<float> weights;
  for (const double hertz : analyzer.centres()) {
    const double high_pass = 1 - 1 / (1 + square(square(hertz / kRumbleHertz)));
    weights.push_back(high_pass / emphasis_gain(settings.emphasis, hertz, settings.rate));
  }
  return weights;
}

/// How many of the bands a recording at this rate has.
int recorded_bands(const SpectrumAnalyzer& analyzer, int rate) {
  // Of the rate: a band that is centred higher reaches past half of it.
  constexpr float kUsableShare = 0.43F;
  if (rate >= analyzer.settings().rate) return analyzer.bands();
  const std::vector<float>& centres = analyzer.centres();
  const auto first_missing = std::ranges::upper_bound(centres, kUsableShare * rate);
  return std::max(1, static_cast<int>(first_missing - centres.begin()));
}

}  // namespace

SpeechFrontEnd::SpeechFrontEnd(SignalSample sample, const TrainOptions& options)
    : analyzer_(spectrum_for(sample, options)), loudness_weights_(voice_weights(analyzer_)) {
  if (options.method == Method::automatic) second_looks_.emplace();
}

SpeechFrontEnd::SpeechFrontEnd(const Record& record)
    : analyzer_(SpectrumSettings::load(record.child("spectrum"))),
      endpoints_(EndpointSettings::load(record.child("endpoints"))),
      loudness_weights_(record.floats("loudness_weights", analyzer_.bands())) {
  if (record.has("infill")) infill_.emplace(record.child("infill"), analyzer_.bands());
  if (record.has("second_looks")) second_looks_.emplace(record.child("second_looks"));
}

Record SpeechFrontEnd::save() const {
  Record record("speech");
  record.set("spectrum", analyzer_.settings().save())
      .set("endpoints", endpoints_.save())
      .set("loudness_weights", loudness_weights_);
  if (infill_) record.set("infill", infill_->save());
  if (second_looks_) record.set("second_looks", second_looks_->save());
  return record;
}

Pattern SpeechFrontEnd::extract(const Signal& signal) const {
  const auto& audio = signal_as<Audio>(signal);
  if (audio.samples.size() > std::int64_t{limits::kAudioSeconds} * std::max(audio.rate, 1)) {
    fail("it lasts over {} s; use listen for long recordings", limits::kAudioSeconds);
  }
  const Matrix powers = analyzer_.analyze(audio);
  return powers.rows() == 0 ? placeholder() : word_at(endpoints_in(powers), powers, audio.rate);
}

Endpoints SpeechFrontEnd::endpoints_in(MatrixView powers) const {
  for (int t = 0; t < powers.rows; ++t) {
    if (!(kernels::sum(powers.row(t)) < 1e30F)) fail("it has samples that are not finite, or huge");
  }
  return find_endpoints(powers, loudness_weights_, endpoints_);
}

Pattern SpeechFrontEnd::word_at(const Endpoints& found, MatrixView powers, int source_rate) const {
  Pattern pattern{.values = Matrix(powers.row_range(found.kept.begin, found.kept.size())),
                  .traits = {static_cast<float>(found.word.begin - found.kept.begin),
                             static_cast<float>(found.kept.end - found.word.end)},
                  .blank = found.blank};
  kernels::scale_in_place(pattern.values.values(), 1 / found.peak);
  if (infill_ && infill_->restore(pattern.values, recorded_bands(analyzer_, source_rate))) {
    scale_to_peak(pattern.values, endpoints_.click);
  }
  return pattern;
}

std::vector<Pattern> SpeechFrontEnd::second_looks(const Pattern& pattern) const {
  return second_looks_ ? second_looks_->at(pattern, endpoints_.click) : std::vector<Pattern>();
}

Pattern SpeechFrontEnd::placeholder() const {
  return {.values = Matrix(1, analyzer_.bands()), .blank = true};
}

ViewPointer SpeechFrontEnd::sequence_view(std::span<const Pattern> /*training*/,
                                          const TrainOptions& options) const {
  return make_cepstra_view(analyzer_, cepstra_settings(options));
}

CepstraSettings cepstra_settings(const TrainOptions& options) {
  CepstraSettings settings;
  settings.type = options.speech.cepstra;
  settings.coefficients = options.speech.coefficients;
  settings.margins = options.method != Method::segment_svm;  // Hejazi removes the silence
  // The papers' 64 codewords cannot span the differences too.
  if (options.method == Method::segment_svm || options.method == Method::committee)
    settings.deltas = 0;
  if (options.speech.deltas >= 0) settings.deltas = options.speech.deltas;
  return settings;
}

FrontEndPointer SpeechFrontEnd::refined(std::span<const Pattern> training) const {
  // Babble rises by up to 10 dB, and a word in noise at 10 dB by more. Flatter examples lower it.
  constexpr double kRiseOfNoise = 10;
  constexpr double kLeeway = 2;
  constexpr int kMostExamples = 200;
  std::vector<float> rises;
  for (int i = 0; i < length(training); i += divide_up(length(training), kMostExamples)) {
    if (training[i].blank) continue;
    rises.push_back(loudness_rise(training[i].values, loudness_weights_, endpoints_.click));
  }
  auto learnt = std::make_shared<SpeechFrontEnd>(*this);
  if (!rises.empty()) {
    learnt->endpoints_.least_rise = std::clamp(quantile(rises, 0.1) - kLeeway, 0.0, kRiseOfNoise);
  }
  learnt->infill_.emplace(training);
  return learnt;
}

bool SpeechFrontEnd::outgrown_by(const Signal& signal) const {
  return std::get<Audio>(signal).rate < analyzer_.settings().rate;
}

}  // namespace hymm
