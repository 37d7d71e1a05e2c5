// Finds the word in a recording.
#pragma once

#include <span>
#include <vector>

#include "core/record.h"
#include "hymm/matrix.h"

namespace hymm {

/// Levels are in decibels, and lengths in frames.
struct EndpointSettings {
  int click = 7;               ///< sounds shorter than this are not the word, however loud
  double over_noise = 5;       ///< speech stands this far above the background,
  double always_speech = -10;  ///< or is at least this loud, relative to the peak,
  double never_speech = -32;   ///< and never quieter than this
  int longest_pause = 25;      ///< within one word
  int margin_before = 12;
  int margin_after = 16;
  double inaudible = -55;     ///< margins stop at frames this far under the peak
  double least_contrast = 7;  ///< a recording whose spectrum varies less is steady noise
  /// One whose loudness rises less is noise too, such as babble, unless it is short or its spectrum
  /// varies as a clean word's does.
  double least_rise = 0;
  int longest_flat_word = 40;
  double word_contrast = 20;

  static EndpointSettings load(const Record& record);
  Record save() const;
};

struct FrameRange {
  int begin = 0;
  int end = 0;

  int size() const { return end - begin; }
};

struct Endpoints {
  FrameRange word;  ///< where it surely is
  FrameRange kept;  ///< with margins, for weak consonants; the background state absorbs the rest
  float peak = 0;   ///< the word's mean band power at its loudest, clicks aside
  bool blank = false;
};

/// `loudness_weights` sum a row of `powers`, which must have one, into its loudness.
Endpoints find_endpoints(MatrixView powers, std::span<const float> loudness_weights,
                         const EndpointSettings& settings);

/// In decibels, from the quietest frames to the loudest, clicks aside.
float loudness_rise(MatrixView powers, std::span<const float> loudness_weights, int click);
/// Makes the highest mean band power of any frame 1, sounds shorter than `click` frames aside.
void scale_to_peak(Matrix& powers, int click);
/// The weighted sum of each row.
std::vector<float> weighted_levels(MatrixView powers, std::span<const float> weights);
/// A morphological opening: cuts off every peak narrower than `width`, and leaves the rest as it
/// is.
std::vector<float> without_clicks(const std::vector<float>& levels, int width);

}  // namespace hymm
