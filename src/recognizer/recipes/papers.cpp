#include "recognizer/recipes/papers.h"

namespace hymm {
namespace {

DiscreteStageOptions stage_options(const RecipeInputs& inputs, int usual_states) {
  return {.view = inputs.front_end.sequence_view(inputs.set.patterns, inputs.options),
          .codebook = inputs.options.papers.codebook,
          .hmm = inputs.options.hmm,
          .usual_states = usual_states};
}

/// Ferrer et al. have no series; those get the size of speech.
int committee_states(InputKind kind) {
  if (kind == InputKind::character) return 50;
  return kind == InputKind::signature ? 35 : 10;
}

CommitteeOptions with_paper_sizes(CommitteeOptions options, InputKind kind, int classes) {
  using enum CommitteeOptions::Member;
  const bool signatures = kind == InputKind::signature;
  if (options.members.empty()) {
    options.members = signatures ? std::vector{hmm, rbf} : std::vector{hmm, mlp, rbf};
  }
  if (classes == 1) options.members = {hmm};  // networks would have nothing to tell apart
  if (options.hidden_units == 0) options.hidden_units = kind == InputKind::speech ? 75 : 80;
  if (options.basis_functions == 0) {
    options.basis_functions = std::max(signatures ? 100 : 256, classes);
  }
  return options;
}

template <class Fit>
Recipe one_member_recipe(const RecipeInputs& inputs, Fit fit) {
  const auto refit = [inputs, fit](const TrainingSet& set, Random random, Job& job) {
    return MemberPointer(fit({inputs.front_end, set, inputs.options}, random, job));
  };
  const MemberRole role{
      .name = std::string(name_of(inputs.options.method)), .weight = 8, .fit_weight = 3};
  return {.members = {{role, with_refit(refit)}}};
}

}  // namespace

std::shared_ptr<const SegmentSvm> fit_segment_svm(const RecipeInputs& inputs, Random random,
                                                  Job& job) {
  constexpr int kStates = 5;
  return train_segment_svm(inputs.set, stage_options(inputs, kStates),
                           inputs.options.papers.segment_svm, random, job);
}

std::shared_ptr<const Committee> fit_committee(const RecipeInputs& inputs, Random random,
                                               Job& job) {
  const InputKind kind = inputs.front_end.kind();
  return train_committee(
      inputs.set, stage_options(inputs, committee_states(kind)),
      with_paper_sizes(inputs.options.papers.committee, kind, inputs.set.classes), random, job);
}

Recipe segment_svm_recipe(const RecipeInputs& inputs) {
  return one_member_recipe(inputs, fit_segment_svm);
}

Recipe committee_recipe(const RecipeInputs& inputs) {
  return one_member_recipe(inputs, fit_committee);
}

}  // namespace hymm
