#include "frontend/speech/augmenter.h"
#include "frontend/speech/cepstra.h"
#include "recognizer/members/network_member.h"
#include "recognizer/recipes/defaults.h"

namespace hymm {

Recipe default_speech_recipe(const RecipeInputs& inputs) {
  const auto& front_end = dynamic_cast<const SpeechFrontEnd&>(inputs.front_end);
  const TrainingSet& set = inputs.set;
  const auto noises = std::make_shared<NoiseSources>(front_end, set.patterns, inputs.options.noise,
                                                     Random(inputs.options.seed));
  const ViewPointer cepstra = front_end.sequence_view(set.patterns, inputs.options);
  const NetworkMemberOptions network{
      .view = make_cepstra_view(front_end.analyzer(), {.coefficients = 24, .deltas = 0}),
      .augmenter = make_speech_augmenter(front_end, noises, {}),
      .aligner = {.view = cepstra,
                  .plan = {.hmm = {.states = 8, .mixtures = 1}, .background = true}}};
  const HmmMemberOptions hmms{.view = cepstra,
                              .plan = {.hmm = inputs.options.hmm, .background = true}};
  return {
      .members = {{{.name = "frame network", .weight = 3, .fit_weight = 1.5F},
                   network_member(network)},
                  {{.name = "Gaussian HMMs", .weight = 1, .fit_weight = 0.1F}, hmm_member(hmms)}},
      .probe_augmenter = network.augmenter};
}

}  // namespace hymm
