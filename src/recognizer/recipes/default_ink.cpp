// The default method for pictures. docs/ink.md says what each member adds.
#include "core/numeric.h"
#include "frontend/ink/bend_view.h"
#include "frontend/ink/direction_view.h"
#include "frontend/ink/ink_augmenter.h"
#include "frontend/ink/ink_front_end.h"
#include "recognizer/members/hmm_member.h"
#include "recognizer/members/kernel_member.h"
#include "recognizer/members/mean_member.h"
#include "recognizer/recipes/defaults.h"

namespace hymm {
namespace {

// With fewer classes, an LS-SVM has too few rivals to learn what a class is not. A forgery comes
// closer than an unknown character does, so it takes more.
constexpr int kRivalCharacters = 8;
constexpr int kRivalSigners = 16;

HmmOptions sized_unless_given(HmmOptions hmm, int states, int mixtures) {
  if (hmm.states == 0) hmm.states = states;
  if (hmm.mixtures == 0) hmm.mixtures = mixtures;
  return hmm;
}

std::vector<MemberPlan> character_members(const RecipeInputs& inputs, int rows, int cols) {
  const TrainingSet& set = inputs.set;
  const auto augmenter = std::make_shared<InkAugmenter>(
      rows, cols,
      InkAugmenter::Strength{
          .shift = 0.5F, .stretch = 0.06F, .shear = 0.12F, .elastic = 0.9F, .knot_spacing = 8});
  const ViewPointer directions = std::make_shared<DirectionView>(
      DirectionView::Options{.rows = rows, .cols = cols, .zones_down = 5, .zones_across = 5});
  const ViewPointer bends = std::make_shared<BendView>(1.7F, 5, 5);

  std::vector<MemberPlan> members;
  if (set.classes < kRivalCharacters) {
    members.push_back({{.name = "class means", .weight = 1, .fit_weight = 1, .verify_weight = 1.2F},
                       mean_member({{directions, bends}, augmenter, with_effort(4, inputs)})});
  }
  if (set.classes == 1) return members;

  // Copies of a few examples span little, and a larger basis would only slow prediction.
  const int basis = std::clamp(8 * set.size(), 600, 2500);
  const KernelMemberOptions full{.view = directions,
                                 .augmenter = augmenter,
                                 .rows = with_effort(std::max(40'000, 2 * set.size()), inputs),
                                 .most_copies = with_effort(80, inputs),
                                 .components = 128,
                                 .kernel = {.width = 0.8F},
                                 .ridge = 0.02F,
                                 .basis_size = basis};
  KernelMemberOptions quick = full;
  quick.rows /= 2;
  quick.components = 64;
  quick.basis_size = 512;
  KernelMemberOptions curved = full;
  curved.view = bends;
  curved.kernel.width = 0.65F;
  curved.basis_size = basis * 2 / 3;
  const HmmMemberOptions hmms{
      .view = std::make_shared<ContourView>(ContourView::Sweep::downward, 2),
      .plan = {.hmm = sized_unless_given(inputs.options.hmm, 16, 8)},
      .augmenter = augmenter,
      .sequences_per_class = with_effort(100, inputs),
      .most_copies = 10,
      .most_per_class = 400};

  // Among very many classes the quick machine would drop the right one from the shortlist.
  const bool screened = set.classes <= quick.basis_size / 8;
  if (screened)
    members.push_back(
        {{.name = "quick directions", .weight = 5, .fit_weight = 4, .doubtful_share = 0.14},
         kernel_member(quick)});
  members.push_back({{.name = "directions",
                      .weight = screened ? 5.0F : 10.0F,
                      .fit_weight = screened ? 1.0F : 5.0F,
                      .verify_weight = 2,
                      .doubtful_share = 0.14},
                     kernel_member(full)});
  members.push_back(
      {{.name = "bends", .weight = 4, .fit_weight = 1, .verify_weight = 2}, kernel_member(curved)});
  // The HMMs generalise from a few examples, but gain less than the LS-SVMs from many.
  const float hmm_weight = set.size() > 100 * set.classes ? 0.2F : 0.6F;
  members.push_back({{.name = "contour HMMs", .weight = hmm_weight}, hmm_member(hmms)});
  return members;
}

std::vector<MemberPlan> signature_members(const RecipeInputs& inputs, int rows, int cols) {
  const TrainingSet& set = inputs.set;
  const auto augmenter = std::make_shared<InkAugmenter>(
      rows, cols,
      InkAugmenter::Strength{
          .shift = 1, .stretch = 0.04F, .shear = 0.03F, .elastic = 1.5F, .knot_spacing = 16});
  const ViewPointer directions = std::make_shared<DirectionView>(
      DirectionView::Options{.rows = rows, .cols = cols, .zones_down = 4, .zones_across = 8});
  const ViewPointer bends = std::make_shared<BendView>(1.5F, 3, 6);
  const ViewPointer texture = signature_texture_view();

  // Verification passes from the class means to the LS-SVMs as these gain rivals.
  const float rivals = std::min(1.0F, (set.classes - 1.0F) / (kRivalSigners - 1));
  std::vector<MemberPlan> members;
  if (set.classes < kRivalSigners) {
    members.push_back(
        {{.name = "class means",
          .weight = 1,
          .fit_weight = 1.5F,
          .verify_weight = 1.3F * (1 - rivals)},
         mean_member({{directions, bends, texture}, augmenter, with_effort(8, inputs)})});
  }
  if (set.classes == 1) return members;

  const auto machine = [&](const ViewPointer& view, const AugmenterPointer& varied) {
    return kernel_member({.view = view,
                          .augmenter = varied,
                          .rows = with_effort(1000, inputs),
                          .most_copies = 8,
                          .kernel = {.width = 2},
                          .ridge = 0.002F});
  };
  const HmmMemberOptions hmms{.view = std::make_shared<DirectionView>(
                                  DirectionView::Options{.rows = rows,
                                                         .cols = cols,
                                                         .directions = 8,
                                                         .zones_down = 4,
                                                         .zones_across = 64,
                                                         .layout = DirectionView::Layout::columns}),
                              .plan = {.hmm = sized_unless_given(inputs.options.hmm, 32, 1)},
                              .augmenter = augmenter,
                              .sequences_per_class = with_effort(12, inputs),
                              .most_per_class = 100};

  members.push_back(
      {{.name = "directions", .weight = 9, .fit_weight = 3, .verify_weight = 2 * rivals},
       machine(directions, augmenter)});
  // Warping the canvas does not vary the texture.
  members.push_back(
      {{.name = "texture", .weight = 12, .fit_weight = 2, .verify_weight = 4 * rivals},
       machine(texture, nullptr)});
  members.push_back({{.name = "bends", .weight = 9, .fit_weight = 2, .verify_weight = 2 * rivals},
                     machine(bends, augmenter)});
  members.push_back({{.name = "column HMMs", .weight = 0.2F}, hmm_member(hmms)});
  return members;
}

}  // namespace

Recipe default_ink_recipe(const RecipeInputs& inputs) {
  const Matrix canvas = inputs.front_end.placeholder().values;
  const auto members =
      inputs.front_end.kind() == InputKind::signature ? signature_members : character_members;
  return {.members = members(inputs, canvas.rows(), canvas.cols()), .most_probes = 2000};
}

}  // namespace hymm
