// Speech: a frame network answers first. In doubt, Gaussian HMMs join in, then a second network.
#include <algorithm>
#include <cmath>

#include "core/numeric.h"
#include "frontend/speech/augmenter.h"
#include "recognizer/members/network_member.h"
#include "recognizer/recipes/defaults.h"

namespace hymm {
namespace {

const SpeechFrontEnd& speech_front_end_of(const RecipeInputs& inputs) {
  return dynamic_cast<const SpeechFrontEnd&>(inputs.front_end);
}

ViewPointer fitted_cepstra(const RecipeInputs& inputs, CepstraSettings settings) {
  const SpectrumAnalyzer& analyzer = speech_front_end_of(inputs).analyzer();
  settings.mean_shares =
      fit_mean_shares(analyzer, settings, inputs.set.patterns, inputs.set.labels);
  return make_cepstra_view(analyzer, settings);
}

/// Gaussians blur where a network learns to ignore, so they get half the variation.
constexpr SpeechVariation kMildVariation{.tempo = 1.15F,
                                         .vocal_tract = 1.08F,
                                         .formant_shift = 0.3F,
                                         .equalizer = 3,
                                         .swell = 2,
                                         .contrast = 1.05F,
                                         .echo_chance = 0.1F,
                                         .narrow_chance = 0,
                                         .noise_chance = 0.5F,
                                         .lowest_snr = 8};

NetworkMemberOptions speech_network(const RecipeInputs& inputs, const ViewPointer& cepstra,
                                    const AugmenterPointer& augmenter,
                                    const AugmenterPointer& often_wordless) {
  constexpr int kCoefficients = 24;
  constexpr int kStates = 8;
  constexpr float kSpoiltShare = 0.12F;
  // More examples repay more steps, but ever less.
  constexpr double kStepsPerRootExample = 90;
  constexpr double kFewestSteps = 600;
  constexpr double kStepsPerClass = 10;
  const double steps = std::max({kFewestSteps, kStepsPerClass * inputs.set.classes,
                                 kStepsPerRootExample * std::sqrt(inputs.set.size())});
  return {.view = fitted_cepstra(inputs, {.coefficients = kCoefficients, .deltas = 0}),
          .augmenter = augmenter,
          .spoiler = make_speech_spoiler(inputs.set.patterns, often_wordless),
          .spoilt_share = kSpoiltShare,
          .aligner = {.view = cepstra,
                      .plan = {.hmm = {.states = kStates, .mixtures = 1}, .background = true},
                      .most_per_class = 200},
          .training = {.steps = with_effort(steps, inputs),
                       .hidden_rate = 0.025F,
                       .weight_decay = 0.03F,
                       .dropout = 0,
                       .smoothing = 0.05F},
          .standardize = false};
}

}  // namespace

HmmMemberOptions speech_hmms(const RecipeInputs& inputs) {
  // Neighbouring frames overlap, so they say less about a variance than their number suggests.
  constexpr float kVariance = 0.6F;
  constexpr float kVarianceFrames = 30;
  return {.view = fitted_cepstra(inputs, cepstra_settings(inputs.options)),
          .plan = {.hmm = inputs.options.hmm,
                   .priors = {{.variance = kVariance, .variance_frames = kVarianceFrames}},
                   .background = true}};
}

Recipe default_speech_recipe(const RecipeInputs& inputs) {
  constexpr int kSequencesPerClass = 120;
  constexpr int kFewTakes = 6;
  constexpr double kCoarseShare = 0.55;
  constexpr float kScarceHmmWeight = 8;
  const SpeechFrontEnd& front_end = speech_front_end_of(inputs);
  const TrainingSet& set = inputs.set;
  const auto noises = std::make_shared<NoiseSources>(front_end, set.patterns, inputs.options.noise,
                                                     Random(inputs.options.seed));
  HmmMemberOptions hmms = speech_hmms(inputs);
  hmms.augmenter = make_speech_augmenter(front_end, noises, kMildVariation);
  hmms.sequences_per_class = with_effort(kSequencesPerClass, inputs);
  // Copies of a handful of takes would drown them: what varies would be the augmenter, not the
  // word.
  if (set.size() < kFewTakes * set.classes) hmms.most_copies = 0;
  hmms.most_per_class = 1000;
  const AugmenterPointer augmenter = make_speech_augmenter(front_end, noises, {});

  const NetworkMemberOptions fine =
      speech_network(inputs, hmms.view, augmenter,
                     make_speech_augmenter(front_end, noises, {.wordless_chance = 0.3F}));
  // Two networks that take different steps in time beat one that trains as long as both.
  NetworkMemberOptions coarse = fine;
  coarse.shape.first = {.taps = 7, .stride = 3};
  coarse.training.steps = nearest_int(kCoarseShare * fine.training.steps);

  // With a few examples a class, networks learn their accidents, and the HMMs count for more.
  const float hmm_weight = 0.8F + kScarceHmmWeight * set.classes / set.size();
  return {
      .members = {{{.name = "frame network", .weight = 2, .fit_weight = 1}, network_member(fine)},
                  {{.name = "Gaussian HMMs", .weight = hmm_weight, .fit_weight = 0.2F},
                   hmm_member(hmms)},
                  {{.name = "coarse frame network", .weight = 2, .fit_weight = 0.7F},
                   network_member(coarse)}},
      // Without groups, varied probes also set the threshold, which harsh ones would sink.
      .probe_augmenter = set.folds_by_group ? augmenter : hmms.augmenter};
}

}  // namespace hymm
