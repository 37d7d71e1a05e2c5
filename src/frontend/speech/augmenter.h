// Speech is varied in its band powers, which needs no FFT and keeps frames aligned.
#pragma once

#include <span>

#include "frontend/speech/noise_sources.h"

namespace hymm {

/// The widest changes. Each variant draws its own within them.
struct SpeechVariation {
  float tempo = 1.3F;        ///< factor
  float unevenness = 0.3F;   ///< of the tempo within the word
  float vocal_tract = 1.1F;  ///< factor on all frequencies
  float formant_shift = 1;   ///< in bands, smoothly different over the spectrum
  float equalizer = 9;       ///< decibels
  float swell = 4;           ///< decibels, over time
  float contrast = 1.15F;    ///< factor on the logarithms of the powers
  float echo_chance = 0.25F;
  float narrow_chance = 0.08F;
  float noise_chance = 0.7F;
  float lowest_snr = 3;
  float highest_snr = 40;
  float wordless_chance = 0;  ///< of a variant that is nothing but noise
};

/// Another speaker, pace, microphone, room and background.
AugmenterPointer make_speech_augmenter(const SpeechFrontEnd& front_end,
                                       std::shared_ptr<const NoiseSources> noises,
                                       const SpeechVariation& variation);

/// Makes words that are not in the vocabulary: part of a word gives way to another, run backwards.
/// `training` must outlive it.
AugmenterPointer make_speech_spoiler(std::span<const Pattern> training, AugmenterPointer augmenter);

}  // namespace hymm
