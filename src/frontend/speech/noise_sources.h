#pragma once

#include <span>

#include "frontend/speech/speech_front_end.h"

namespace hymm {

/// Long stretches of band powers to take backgrounds from.
struct NoiseSources {
  Matrix white;
  Matrix babble;    ///< the training examples, talking over each other
  Matrix recorded;  ///< the user's, or empty

  NoiseSources(const SpeechFrontEnd& front_end, std::span<const Pattern> training,
               std::span<const Audio> recordings, Random random);
};

}  // namespace hymm
