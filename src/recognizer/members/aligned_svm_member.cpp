#include "recognizer/members/aligned_svm_member.h"

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/mixture.h"

namespace hymm {
namespace {

/// For each state: the mean of the first `features` columns, and the logarithm of its share of the
/// frames. A state that the path skips takes the frame where it would have been.
void pool_states(const HmmMember& hmms, int label, MatrixView squared, int features,
                 std::span<float> pooled) {
  const std::vector<int> path = hmms.best_path(squared, label);
  const int first_state = hmms.has_background() ? 1 : 0;
  const MutableMatrixView states{pooled.data(), hmms.states(), features + 1, features + 1};
  std::ranges::fill(pooled, 0.0F);
  for (int t = 0; t < squared.rows; ++t) {
    const int state = path[t] - first_state;
    if (state < 0 || state >= states.rows) continue;
    kernels::add_scaled(squared.row(t).first(features), 1, states.row(state).first(features));
    ++states(state, features);
  }
  for (int state = 0; state < states.rows; ++state) {
    const std::span<float> mean = states.row(state).first(features);
    float& frames = states(state, features);
    if (frames > 0) {
      kernels::scale_in_place(mean, 1 / frames);
    } else {
      const auto later = std::ranges::find_if(path, [&](int s) { return s > state + first_state; });
      const int t = std::min<int>(later - path.begin(), squared.rows - 1);
      std::copy_n(&squared(t, 0), features, mean.begin());
    }
    frames = std::log(frames + 1);
  }
}

class AlignedSvmMember : public Member {
 public:
  AlignedSvmMember(std::shared_ptr<const HmmMember> hmms, int features, std::vector<LsSvm> machines)
      : hmms_(std::move(hmms)), features_(features), machines_(std::move(machines)) {}

  std::vector<float> score(const Pattern& pattern, std::span<const int> candidates) const override {
    const Matrix squared = kernels::with_squares(hmms_->frames_of(pattern));
    Matrix pooled(1, machines_.front().inputs());
    std::vector<float> scores;
    scores.reserve(candidates.size());
    for (const int label : candidates) {
      pool_states(*hmms_, label, squared, features_, pooled.values());
      scores.push_back(machines_[label].predict(pooled)(0, 0));
    }
    return scores;
  }

  Record save() const override {
    std::vector<Record> machines;
    machines.reserve(machines_.size());
    for (const LsSvm& machine : machines_) machines.push_back(machine.save());
    Record record("aligned-svms");
    record.set("hmms", hmms_->save())
        .set("features", features_)
        .set("machines", std::move(machines));
    return record;
  }

 private:
  std::shared_ptr<const HmmMember> hmms_;
  int features_;
  std::vector<LsSvm> machines_;
};

/// For each class, the examples of other classes, those that its HMM likes best first.
std::vector<std::vector<int>> nearest_rivals(const HmmMember& hmms, const TrainingSet& set,
                                             Random random, Job& job) {
  constexpr int kMostScores = 30'000;  // examples times classes
  std::vector<int> sample = random.permutation(set.size());
  sample.resize(std::min(set.size(), std::max(200, kMostScores / set.classes)));
  const std::vector<int> every_class = indices(set.classes);
  Matrix leads(set.classes, length(sample));
  job.for_each(length(sample), [&](int i) {
    const std::vector<float> scores = hmms.score(set.patterns[sample[i]], every_class);
    for (int c = 0; c < set.classes; ++c) leads(c, i) = scores[c] - scores[set.labels[sample[i]]];
  });
  std::vector<std::vector<int>> rivals(set.classes);
  for (int c = 0; c < set.classes; ++c) {
    for (const int i : top_indices(leads.row(c), leads.cols())) {
      if (set.labels[sample[i]] != c) rivals[c].push_back(sample[i]);
    }
  }
  return rivals;
}

LsSvmFit fit_class(const AlignedSvmOptions& options, const HmmMember& hmms, const TrainingSet& set,
                   std::vector<int> own, const std::vector<int>& rivals, Random random, Job& job) {
  constexpr float kOriginalChance = 0.3F;
  random.shuffle(own);
  const int label = set.labels[own.front()];
  const int period = rivals.empty() ? 1 : 1 + options.rival_ratio;
  const int rows = options.own_rows * period;
  Matrix inputs(rows, hmms.states() * (options.features + 1));
  Matrix targets(rows, 1);
  std::vector<int> folds(rows);
  for (int r = 0; r < rows; ++r) {
    const bool is_own = r % period == 0;
    // Squaring a uniform number favours the nearest rivals, and still reaches the farthest.
    const int example =
        is_own ? own[r / period % length(own)]
               : rivals[static_cast<int>(square(random.uniform()) * 0.999F * length(rivals))];
    const Pattern& pattern = set.patterns[example];
    const Matrix frames = random.chance(kOriginalChance)
                              ? hmms.frames_of(pattern)
                              : hmms.frames_of(options.augmenter->vary(pattern, random).pattern);
    pool_states(hmms, label, kernels::with_squares(frames), options.features, inputs.row(r));
    targets(r, 0) = is_own ? 1 : 0;
    folds[r] = set.folds[example] == 0 ? 0 : TrainingSet::kNoFold;
  }
  const std::vector<int> basis = indices(std::min(rows, options.machine.basis_size));
  return fit_ls_svm({inputs, targets, {}, folds, std::min(set.fold_count, 1), basis},
                    options.machine, job);
}

}  // namespace

MemberTrainer aligned_svm_member(AlignedSvmOptions options) {
  options.features = std::min(options.features, options.aligner.view->width());
  return [options = std::move(options)](const TrainingSet& set, Random random, Job& job) {
    const FittedHmms hmms = fit_hmms(options.aligner, set, random.fork(0), job);
    const std::vector<std::vector<int>> own = set.by_class();
    const std::vector<std::vector<int>> rivals =
        nearest_rivals(*hmms.member, set, random.fork(1), job);
    std::vector<std::optional<LsSvmFit>> fits(set.classes);
    job.for_each("training SVMs", set.classes, [&](int c) {
      fits[c] = fit_class(options, *hmms.member, set, own[c], rivals[c], random.fork(2 + c), job);
    });
    const auto member = [&](bool held_out) {
      std::vector<LsSvm> machines;
      machines.reserve(fits.size());
      for (const auto& fit : fits)
        machines.push_back(held_out ? fit->without_fold.front() : fit->machine);
      return std::make_shared<AlignedSvmMember>(hmms.member, options.features, std::move(machines));
    };
    std::vector<MemberPointer> without_fold;
    if (set.fold_count > 0) without_fold.push_back(member(true));
    return TrainedMember{member(false), score_probes(set, without_fold, job)};
  };
}

MemberPointer load_aligned_svm_member(const Record& record, int classes) {
  const std::shared_ptr<const HmmMember> hmms = load_hmm_member(record.child("hmms"), classes);
  const int features = record.integer("features", 1, hmms->bank().front().emissions.dimensions());
  std::vector<LsSvm> machines;
  for (const Record& machine : record.children("machines")) {
    check_loaded(machines.emplace_back(machine).inputs() == hmms->states() * (features + 1),
                 "an SVM over every state");
  }
  check_loaded(length(machines) == classes, "an SVM for each class");
  return std::make_shared<AlignedSvmMember>(hmms, features, std::move(machines));
}

}  // namespace hymm
