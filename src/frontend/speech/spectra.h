// The causal half of the speech front end: samples to band powers.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/record.h"
#include "frontend/speech/filter_bank.h"
#include "frontend/speech/resampler.h"

namespace hymm {

struct SpectrumSettings {
  int rate = 16000;
  int window = 400;  ///< samples, under a Hann window
  int hop = 160;
  SpeechOptions::Filters filters = SpeechOptions::Filters::mel;
  int mel_bands = 32;
  double emphasis = 0.97;

  /// Windows of 25 ms, every 10 ms.
  static SpectrumSettings at_rate(int rate, SpeechOptions::Filters filters);
  static SpectrumSettings load(const Record& record);
  Record save() const;
};

class SpectrumAnalyzer {
 public:
  explicit SpectrumAnalyzer(const SpectrumSettings& settings);

  const SpectrumSettings& settings() const { return settings_; }
  int bands() const { return static_cast<int>(centres_.size()); }
  const std::vector<float>& centres() const { return centres_; }
  double frames_per_second() const { return static_cast<double>(settings_.rate) / settings_.hop; }

  /// A row for each whole window of `samples`, which are at the settings' rate.
  Matrix analyze(std::span<const float> samples) const;
  /// The same at any rate.
  Matrix analyze(const Audio& audio) const;

 private:
  SpectrumAnalyzer(const SpectrumSettings& settings, FilterBank bank);

  SpectrumSettings settings_;
  std::vector<float> centres_;
  kernels::SpectrumPlan plan_;
};

/// Gives the rows of SpectrumAnalyzer::analyze as their samples arrive, in chunks of any size.
class SpectrumStream {
 public:
  /// The analyzer must outlive the stream.
  SpectrumStream(const SpectrumAnalyzer& analyzer, int input_rate);

  Matrix push(std::span<const float> samples);
  Matrix finish();

 private:
  Matrix take_ready_frames();

  const SpectrumAnalyzer* analyzer_;
  Resampler resampler_;
  std::vector<float> waiting_;
};

}  // namespace hymm
