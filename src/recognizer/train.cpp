#include "hymm/train.h"

#include <algorithm>

#include "core/numeric.h"
#include "recognizer/intake.h"
#include "recognizer/model.h"
#include "recognizer/recipe.h"
#include "recognizer/weighing.h"

namespace hymm {
namespace {

/// Counts the held-out examples that the fusion gets right, and finds the classes that it does not.
void assess(const Model& model, std::span<const Evidence> evidence, const TrainingSet& set,
            TrainingSummary& summary) {
  std::vector<const Evidence*> asked;
  for (const Evidence& member : evidence) {
    if (member.role.weight > 0) asked.push_back(&member);
  }
  const int classes = length(model.classes);
  std::vector<int> tried(classes);
  std::vector<int> wrong(classes);
  for (const int probe : scored_by_all(asked, length(set.probes))) {
    const int label = set.probes[probe].label;
    if (set.probes[probe].varied || label >= classes) continue;
    const Decision decision =
        model.fusion.decide(set.classes, [&](int member, std::span<const int> candidates) {
          std::vector<float> scores;
          for (const int c : candidates) scores.push_back(evidence[member].probe_scores[probe][c]);
          return scores;
        });
    ++tried[label];
    ++summary.held_out;
    ++(decision.best == label ? summary.held_out_right : wrong[label]);
  }

  constexpr int kFewestExamples = 3;
  constexpr float kMostErrors = 0.1F;
  const std::vector<std::vector<int>> examples = set.by_class();
  std::vector<float> need(classes);
  for (int c = 0; c < classes; ++c) {
    need[c] = std::max(0, kFewestExamples - length(examples[c])) + wrong[c] / (tried[c] + 1.0F);
  }
  for (const int c : top_indices(need, classes)) {
    if (need[c] > kMostErrors) summary.weak_classes.push_back(model.classes[c]);
  }
}

}  // namespace

Trained train(std::span<const Example> examples, const TrainOptions& options,
              const RunOptions& run) {
  constexpr int kFolds = 4;
  TrainOptions(options).settings().validate();
  Job job(run);
  const Random random(options.seed);
  Intake intake = take_in(examples, options, job);
  TrainingSet& set = intake.set;

  if (options.calibrate) set.assign_folds(kFolds, random.fork(0));
  const Recipe recipe = make_recipe({*intake.front_end, set, options});
  set.choose_probes(recipe.most_probes, recipe.probe_augmenter.get(), random.fork(1));

  const int count = length(recipe.members);
  std::vector<Model::NamedMember> members(count);
  std::vector<Evidence> evidence(count);
  job.for_each(count, [&](int m) {
    const MemberPlan& plan = recipe.members[m];
    TrainedMember trained = plan.train(set, random.fork(2 + m), job);
    members[m] = {plan.role.name, std::move(trained.member)};
    evidence[m] = {plan.role, std::move(trained.probe_scores)};
  });

  const Model model{options.method,
                    intake.front_end,
                    intake.classes,
                    intake.has_unknown_class,
                    members,
                    Fusion(evidence, set.probes, options.give_up, set.folds_by_group),
                    Verifier(evidence, set, options.give_up),
                    Model::fingerprints_of(set.patterns)};
  TrainingSummary summary{.examples = set.size(),
                          .held_out_by_group = set.folds_by_group,
                          .warnings = std::move(intake.warnings)};
  const bool mixes_noise =
      options.method == Method::automatic && model.front_end->kind() == InputKind::speech;
  if (!options.noise.empty() && !mixes_noise) {
    summary.warnings.emplace_back(
        "the noise was not used: only the default method for speech takes it");
  }
  assess(model, evidence, set, summary);
  // Through its saved form, so that it answers exactly as it will when loaded from a file.
  return {Recognizer(std::make_shared<Model>(Model::load(model.save()))), std::move(summary)};
}

}  // namespace hymm
