#include "recognizer/members/mean_member.h"

#include "core/numeric.h"
#include "kernels/elementwise.h"

namespace hymm {
namespace {

/// A row of means per class.
struct ViewMeans {
  ViewPointer view;
  Matrix means;
};

class MeanMember final : public Member {
 public:
  MeanMember(std::vector<ViewMeans> parts, std::vector<float> counts)
      : parts_(std::move(parts)), counts_(std::move(counts)) {}

  std::vector<float> score(const Pattern& pattern, std::span<const int> candidates) const override {
    std::vector<float> scores(candidates.size());
    for (const ViewMeans& part : parts_) {
      const Matrix features = part.view->of(pattern);
      const float floor = 1e-4F * kernels::dot(features.row(0), features.row(0)) + 1e-20F;
      for (int i = 0; i < length(candidates); ++i) {
        Matrix difference(features.view().row_range(0, 1));
        kernels::add_scaled(part.means.row(candidates[i]), -1, difference.values());
        // A mean of n examples is itself off, which adds 1 / n to every squared distance.
        const float excess = 1 + 1 / counts_[candidates[i]];
        scores[i] -=
            std::log(kernels::dot(difference.values(), difference.values()) / excess + floor);
      }
    }
    return scores;
  }

  Record save() const override {
    std::vector<Record> parts(parts_.size());
    for (int p = 0; p < length(parts); ++p) {
      parts[p].set("view", parts_[p].view->save()).set("means", parts_[p].means);
    }
    Record record("class-means");
    record.set("parts", std::move(parts)).set("counts", counts_);
    return record;
  }

 private:
  std::vector<ViewMeans> parts_;
  std::vector<float> counts_;
};

/// `smoothed` has a matrix per view, with a row per example.
MemberPointer means_without(int fold, const MeanMemberOptions& options, const TrainingSet& set,
                            std::span<const Matrix> smoothed) {
  std::vector<int> kept = indices(set.size());
  std::erase_if(kept, [&](int i) { return fold < set.fold_count && set.folds[i] == fold; });
  std::vector<float> counts(set.classes);
  for (const int i : kept) ++counts[set.labels[i]];
  std::vector<ViewMeans> parts;
  for (int v = 0; v < length(smoothed); ++v) {
    Matrix means(set.classes, smoothed[v].cols());
    for (const int i : kept) {
      kernels::add_scaled(smoothed[v].row(i), 1 / counts[set.labels[i]], means.row(set.labels[i]));
    }
    parts.push_back({options.views[v], std::move(means)});
  }
  return std::make_shared<MeanMember>(std::move(parts), std::move(counts));
}

TrainedMember train_mean_member(const MeanMemberOptions& options, const TrainingSet& set,
                                Random random, Job& job) {
  std::vector<Matrix> smoothed;
  smoothed.reserve(options.views.size());
  for (const ViewPointer& view : options.views) smoothed.emplace_back(set.size(), view->width());
  job.for_each("features", set.size(), [&](int i) {
    Random variation = random.fork(i);
    for (int turn = 0; turn <= options.copies; ++turn) {
      const Pattern pattern =
          turn == 0 ? set.patterns[i] : options.augmenter->vary(set.patterns[i], variation).pattern;
      for (int v = 0; v < length(smoothed); ++v) {
        kernels::add_scaled(options.views[v]->of(pattern).row(0), 1.0F / (1 + options.copies),
                            smoothed[v].row(i));
      }
    }
  });
  std::vector<MemberPointer> without_fold(set.fold_count);
  for (int fold = 0; fold < set.fold_count; ++fold) {
    without_fold[fold] = means_without(fold, options, set, smoothed);
  }
  return {means_without(set.fold_count, options, set, smoothed),
          score_probes(set, without_fold, job)};
}

}  // namespace

MemberTrainer mean_member(MeanMemberOptions options) {
  return [options = std::move(options)](const TrainingSet& set, Random random, Job& job) {
    return train_mean_member(options, set, random, job);
  };
}

MemberPointer load_mean_member(const Record& record, int classes) {
  std::vector<ViewMeans> parts;
  for (const Record& part : record.children("parts")) {
    const ViewPointer view = load_view(part.child("view"));
    parts.push_back({view, part.matrix("means", classes, view->width())});
  }
  std::vector<float> counts = record.floats("counts", classes);
  check_loaded(std::ranges::min(counts) >= 1, "an example in each class");
  return std::make_shared<MeanMember>(std::move(parts), std::move(counts));
}

}  // namespace hymm
