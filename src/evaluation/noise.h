#pragma once

#include <map>
#include <mutex>

#include "core/random.h"
#include "hymm/evaluate.h"

namespace hymm::evaluation {

/// The power of the word itself, whatever silence lies around it: the mean over the 20 ms frames
/// within 20 dB of the loudest, after a running median that takes out clicks.
double speech_power(const Audio& audio);

/// Adds one kind of noise to sound of any rate. Threads may share it.
class NoiseMixer {
 public:
  /// `noise` must outlive this. Throws Error if its recording is silent.
  explicit NoiseMixer(const Noise& noise);

  Audio mix(const Audio& speech, double snr, Random random);

 private:
  std::vector<float> excerpt(int size, int rate, Random& random);

  const Noise& noise_;
  std::mutex mutex_;
  std::map<int, Audio> recording_at_rate_;
};

}  // namespace hymm::evaluation
