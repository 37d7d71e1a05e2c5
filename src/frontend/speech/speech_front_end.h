#pragma once

#include <optional>
#include <vector>

#include "frontend/front_end.h"
#include "frontend/speech/cepstra.h"
#include "frontend/speech/endpoints.h"
#include "frontend/speech/infill.h"
#include "frontend/speech/second_looks.h"
#include "frontend/speech/spectra.h"

namespace hymm {

/// A pattern of speech has a row of band powers for each frame of the word and its margins, scaled
/// to a peak level of 1. Its traits are the lengths of the two margins, or nothing if not known.
class SpeechFrontEnd : public FrontEnd {
 public:
  /// Analyses at the lowest rate of the sample, or 16 kHz: the band that all of it has.
  SpeechFrontEnd(SignalSample sample, const TrainOptions& options);
  explicit SpeechFrontEnd(const Record& record);

  InputKind kind() const override { return InputKind::speech; }
  Pattern extract(const Signal& signal) const override;
  Pattern placeholder() const override;
  ViewPointer sequence_view(std::span<const Pattern> training,
                            const TrainOptions& options) const override;
  Record save() const override;
  std::vector<Pattern> second_looks(const Pattern& pattern) const override;
  bool outgrown_by(const Signal& signal) const override;
  FrontEndPointer refined(std::span<const Pattern> training) const override;

  const SpectrumAnalyzer& analyzer() const { return analyzer_; }
  /// Sums a row of band powers into the loudness of a voice: without pre-emphasis or rumble.
  const std::vector<float>& loudness_weights() const { return loudness_weights_; }
  const EndpointSettings& endpoint_settings() const { return endpoints_; }
  /// The whole-example half, on one or more rows of the analyzer: where the word is,
  Endpoints endpoints_in(MatrixView powers) const;
  /// and its pattern. `source_rate` is the sample rate that the rows were recorded at.
  Pattern word_at(const Endpoints& found, MatrixView powers, int source_rate) const;

 private:
  SpectrumAnalyzer analyzer_;
  EndpointSettings endpoints_;
  std::vector<float> loudness_weights_;
  std::optional<Infill> infill_;             // once there are examples to learn it from
  std::optional<SecondLooks> second_looks_;  // the plain HMMs and the papers listen once
};

/// The cepstra that the options and their method ask for.
CepstraSettings cepstra_settings(const TrainOptions& options);

}  // namespace hymm
