#include "recognizer/members/hmm_member.h"
#include "recognizer/recipes/defaults.h"
#include "recognizer/recipes/papers.h"

namespace hymm {
namespace {

Recipe plain_hmm_recipe(const RecipeInputs& inputs) {
  const HmmMemberOptions hmms =
      inputs.front_end.kind() == InputKind::speech
          ? speech_hmms(inputs)
          : HmmMemberOptions{inputs.front_end.sequence_view(inputs.set.patterns, inputs.options),
                             {inputs.options.hmm}};
  return {
      .members = {{{.name = "Gaussian HMMs", .weight = 3, .fit_weight = 0.5F}, hmm_member(hmms)}},
      .most_probes = 200};
}

}  // namespace

Recipe make_recipe(const RecipeInputs& inputs) {
  if (inputs.options.method == Method::hmm) return plain_hmm_recipe(inputs);
  if (inputs.options.method == Method::segment_svm) return segment_svm_recipe(inputs);
  if (inputs.options.method == Method::committee) return committee_recipe(inputs);
  const InputKind kind = inputs.front_end.kind();
  if (kind == InputKind::speech) return default_speech_recipe(inputs);
  if (kind == InputKind::series) return default_series_recipe(inputs);
  return kind == InputKind::pen ? default_pen_recipe(inputs) : default_ink_recipe(inputs);
}

}  // namespace hymm
