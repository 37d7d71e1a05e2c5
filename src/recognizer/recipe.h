// A method is a recipe: it picks members, and all that follows is shared.
#pragma once

#include <string>
#include <vector>

#include "frontend/front_end.h"
#include "hymm/options.h"
#include "recognizer/member.h"

namespace hymm {

/// A member's part in the answers. Weights are in nats per unit of the member's score.
struct MemberRole {
  std::string name;
  /// Its weight in telling classes apart, which held-out scores then adjust. 0: not asked.
  float weight = 0;
  /// Its weight in judging whether the input is of any class. 0: its scores are not absolute.
  float fit_weight = 0;
  /// Its weight in verifying a claim, such that the sum's spread on genuine examples is about 1.
  /// If no member has one, `weight` serves.
  float verify_weight = 0;
  /// The worst-fitting share of known inputs, which go on to later members however clear their
  /// class. The inputs of no class that fit best often reach well into the lower half.
  double doubtful_share = 0.4;
};

struct MemberPlan {
  MemberRole role;
  MemberTrainer train;
};

struct Recipe {
  /// The cheapest first: prediction stops asking once the answer is beyond doubt.
  std::vector<MemberPlan> members;
  /// If set, varied copies of the held-out examples help to weigh the members.
  AugmenterPointer probe_augmenter;
  /// The most held-out examples that are scored, unless there are very many classes.
  int most_probes = 1000;
};

struct RecipeInputs {
  const FrontEnd& front_end;
  const TrainingSet& set;  ///< its probes are not chosen yet
  const TrainOptions& options;
};

Recipe make_recipe(const RecipeInputs& inputs);

}  // namespace hymm
