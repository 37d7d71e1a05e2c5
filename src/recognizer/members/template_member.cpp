#include "recognizer/members/template_member.h"

#include <map>

#include "core/half.h"
#include "core/numeric.h"
#include "frontend/series/series_front_end.h"
#include "kernels/multiply.h"
#include "kernels/warping.h"

namespace hymm {
namespace {

constexpr int kMostTemplates = kernels::kLanes;

/// The examples that stand for one class.
class Templates {
 public:
  Templates() = default;
  /// `rows` has all the frames of one example in each row.
  Templates(MatrixView rows, std::vector<float> log_steps)
      : lanes_(rows.cols, kMostTemplates), log_steps_(std::move(log_steps)) {
    copy(transpose(rows), lanes_.view().col_range(0, count()));
  }

  int count() const { return length(log_steps_); }
  const Matrix& lanes() const { return lanes_; }
  const std::vector<float>& log_steps() const { return log_steps_; }
  Matrix rows() const { return transpose(lanes_.view().col_range(0, count())); }

 private:
  Matrix lanes_;
  std::vector<float> log_steps_;
};

/// Whether a class's template is to be passed over.
using HeldOut = std::function<bool(int label, int index)>;

class TemplateMember final : public Member {
 public:
  TemplateMember(TemplateMemberOptions options, std::vector<Templates> classes)
      : options_(std::move(options)), classes_(std::move(classes)) {}

  std::vector<float> score(const Pattern& pattern, std::span<const int> candidates) const override {
    return score_without(pattern, candidates, [](int /*label*/, int /*index*/) { return false; });
  }

  /// Among many candidates, only those that are nearest at an even pace are worth warping.
  std::vector<float> score_without(const Pattern& pattern, std::span<const int> candidates,
                                   const HeldOut& held_out) const {
    constexpr int kMostWarped = 12;
    const Query query{options_.view.of(pattern), std::log(steps_of(pattern))};
    std::vector<float> scores(candidates.size());
    if (length(candidates) > kMostWarped) {
      for (int i = 0; i < length(scores); ++i) scores[i] = rate(query, candidates[i], 0, held_out);
    }
    const int band = nearest_int(options_.band_share * query.frames.rows());
    for (const int i : top_indices(scores, kMostWarped)) {
      scores[i] = rate(query, candidates[i], band, held_out);
    }
    return scores;
  }

  Record save() const override {
    std::vector<Record> classes(classes_.size());
    for (int c = 0; c < length(classes); ++c) {
      classes[c].set("templates", classes_[c].rows()).set("log_steps", classes_[c].log_steps());
    }
    Record record("templates");
    record.set("view", options_.view.save())
        .set("band_share", options_.band_share)
        .set("detour", options_.detour)
        .set("slowness_cost", options_.slowness_cost)
        .set("classes", std::move(classes));
    return record;
  }

 private:
  struct Query {
    Matrix frames;
    float log_steps;
  };

  float rate(const Query& query, int label, int band, const HeldOut& held_out) const {
    constexpr float kNearEnough = 0.05F;  // keeps the scores of exact copies finite
    constexpr int kPower = 6;             // of a mean that leans to the nearest
    const Templates& templates = classes_[label];
    const int width = query.frames.cols();
    std::vector<float> costs(templates.count());
    kernels::warping_costs(query.frames, templates.lanes(), band, options_.detour * width, costs);

    double nearness = 0;
    double slowness = 0;
    int count = 0;
    for (int i = 0; i < templates.count(); ++i) {
      if (held_out(label, i)) continue;
      nearness += std::pow(costs[i] / width + kNearEnough, -float{kPower});
      slowness += query.log_steps - templates.log_steps()[i];
      ++count;
    }
    return static_cast<float>(std::log(nearness / count) / kPower -
                              options_.slowness_cost * std::max(0.0, slowness / count));
  }

  TemplateMemberOptions options_;
  std::vector<Templates> classes_;
};

/// As many examples as fit, from the folds in turn, so that no fold takes them all.
std::vector<int> choose_templates(std::vector<int> examples, const TrainingSet& set,
                                  Random random) {
  random.shuffle(examples);
  std::map<int, int> taken;
  std::vector<std::pair<int, int>> turns;
  turns.reserve(examples.size());
  for (const int example : examples) turns.emplace_back(taken[set.folds[example]]++, example);
  std::ranges::sort(turns);
  examples.resize(std::min(length(examples), kMostTemplates));
  for (int i = 0; i < length(examples); ++i) examples[i] = turns[i].second;
  return examples;
}

Templates templates_of(const std::vector<int>& examples, const TrainingSet& set, const View& view) {
  std::vector<Matrix> sequences;
  std::vector<float> log_steps;
  for (const int example : examples) {
    sequences.push_back(view.of(set.patterns[example]));
    log_steps.push_back(std::log(steps_of(set.patterns[example])));
  }
  Matrix rows = stack_rows(sequences);
  round_to_half(rows.values());
  rows.reshape(length(examples), length(sequences.front().values()));
  return {rows, std::move(log_steps)};
}

TrainedMember train_template_member(const TemplateMemberOptions& options, const TrainingSet& set,
                                    Random random, Job& job) {
  std::vector<std::vector<int>> chosen = set.by_class();
  std::vector<Templates> classes(set.classes);
  job.for_each(set.classes, [&](int c) {
    chosen[c] = choose_templates(std::move(chosen[c]), set, random.fork(c));
    classes[c] = templates_of(chosen[c], set, options.view);
  });
  const auto member = std::make_shared<TemplateMember>(options, std::move(classes));

  const std::vector<int> every_class = indices(set.classes);
  std::vector<std::vector<float>> probe_scores(set.probes.size());
  job.for_each("matching templates", length(set.probes), [&](int i) {
    const Probe& probe = set.probes[i];
    probe_scores[i] = member->score_without(probe.pattern, every_class, [&](int label, int index) {
      return set.folds[chosen[label][index]] == probe.fold;
    });
    for (float& score : probe_scores[i]) score -= std::log1p(options.later_drift);
  });
  return {member, std::move(probe_scores)};
}

}  // namespace

MemberTrainer template_member(TemplateMemberOptions options) {
  return [options = std::move(options)](const TrainingSet& set, Random random, Job& job) {
    return train_template_member(options, set, random, job);
  };
}

MemberPointer load_template_member(const Record& record, int classes) {
  TemplateMemberOptions options{FrameView(record.child("view")),
                                static_cast<float>(record.number("band_share", 0, 1)),
                                static_cast<float>(record.number("detour", 0, 100)),
                                static_cast<float>(record.number("slowness_cost", 0, 100))};
  std::vector<Templates> loaded;
  for (const Record& own : record.children("classes")) {
    const Matrix& rows =
        own.matrix("templates", Record::kAny, options.view.steps() * options.view.width());
    check_loaded(rows.rows() <= kMostTemplates, "templates that fit one vector");
    loaded.emplace_back(rows, own.floats("log_steps", rows.rows()));
  }
  check_loaded(length(loaded) == classes, "templates for each class");
  return std::make_shared<TemplateMember>(std::move(options), std::move(loaded));
}

}  // namespace hymm
