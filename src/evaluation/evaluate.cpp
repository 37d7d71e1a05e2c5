#include "hymm/evaluate.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <set>

#include "core/fail.h"
#include "core/job.h"
#include "core/numeric.h"
#include "evaluation/examiner.h"
#include "evaluation/metrics.h"
#include "evaluation/splits.h"
#include "evaluation/survey.h"
#include "hymm/train.h"

namespace hymm {
namespace evaluation {
namespace {

using SignalPointer = std::shared_ptr<const Signal>;

Evaluation begin_evaluation(std::span<const Example> examples, std::vector<std::string> classes,
                            EvaluateOptions options) {
  options.settings().validate();
  Evaluation evaluation{.examples = {examples.begin(), examples.end()},
                        .labels = std::move(classes)};
  evaluation.labels.emplace_back(kUnknownLabel);
  return evaluation;
}

void finish_evaluation(Evaluation& evaluation) {
  for (const Finding& finding :
       find_mislabelled(evaluation.scores.front(), evaluation.unknown_label())) {
    evaluation.findings.push_back(finding);
  }
  std::ranges::stable_sort(evaluation.findings, {}, &Finding::kind);
  warn_of_findings(evaluation);
}

std::set<std::string> classes_of(std::span<const Example> examples) {
  std::set<std::string> classes;
  for (const Example& example : examples) {
    if (!example.label.empty() && example.label != kUnknownLabel) classes.insert(example.label);
  }
  return classes;
}

void drop_duplicates(const Evaluation& evaluation, std::vector<Item>& items) {
  std::set<int> copies;
  for (const Finding& finding : evaluation.findings) {
    if (finding.kind == Finding::Kind::duplicate) copies.insert(finding.example);
  }
  std::erase_if(items, [&](const Item& item) { return copies.contains(item.example); });
}

void warn_of_classes(Evaluation& evaluation, const std::set<std::string>& classes,
                     std::string_view what) {
  if (classes.empty()) return;
  const std::string more =
      classes.size() > 1 ? fmt::format(" (and {} more)", classes.size() - 1) : "";
  evaluation.warnings.push_back(fmt::format("class \"{}\"{}: {}", *classes.begin(), more, what));
}

class CrossValidation {
 public:
  CrossValidation(Evaluation& evaluation, const EvaluateOptions& options, const RunOptions& run)
      : evaluation_(evaluation), options_(options), run_(run), cached_(evaluation.examples) {
    read_examples();
    evaluation.by_group = holds_out_groups(items_, options.hold_out);
    plan_ = plan_splits(items_, evaluation.by_group, evaluation.unknown_label(), options);
    if (plan_.splits.empty()) {
      fail("no example can be held out, as no class has two that differ; add more examples");
    }
    evaluation.protocol = plan_.protocol;
    evaluation.splits = length(plan_.splits);
  }

  void score(std::span<const Contender> contenders) {
    Examiner examiner(evaluation_, options_, sound_);
    rounds_ = length(contenders) * evaluation_.splits;
    for (const Contender& contender : contenders) {
      std::chrono::duration<double> training{};
      for (int split = 0; split < evaluation_.splits; ++split, ++round_) {
        const auto start = std::chrono::steady_clock::now();
        const Recognizer recognizer = train_split(contender, split);
        training += std::chrono::steady_clock::now() - start;
        evaluation_.input = recognizer.input();
        test_split(recognizer, split, examiner);
      }
      for (Score& score :
           examiner.take_scores(contender.name, training.count() / evaluation_.splits)) {
        evaluation_.scores.push_back(std::move(score));
      }
    }
  }

 private:
  /// Keeps as many signals as fit a fixed budget; the rest are decoded again when needed.
  void read_examples() {
    constexpr std::size_t kCacheBytes = 256 << 20;
    std::atomic<std::size_t> bytes = 0;
    Job job(run_);
    items_ = survey(evaluation_, options_.skip_bad_files, job,
                    [&](const Item& item, const SignalPointer& signal) {
                      if (std::holds_alternative<Audio>(*signal)) sound_ = true;
                      if ((bytes += bytes_of(*signal).size()) <= kCacheBytes) {
                        cached_[item.example].signal = signal;
                      }
                    });
    drop_duplicates(evaluation_, items_);
  }

  Recognizer train_split(const Contender& contender, int split) const {
    std::vector<Example> examples;
    for (const int i : plan_.splits[split].train) examples.push_back(cached_[items_[i].example]);
    return train(examples, contender.options, round_options()).recognizer;
  }

  void test_split(const Recognizer& recognizer, int split, Examiner& examiner) const {
    const std::vector<int>& tested = plan_.splits[split].test;
    std::vector<Responses> responses(tested.size());
    Job(round_options()).for_each("testing", length(tested), [&](int k) {
      const Item& item = items_[tested[k]];
      const Example& example = cached_[item.example];
      const SignalPointer signal = example.load();
      responses[k] =
          naming(example.name, [&] { return examiner.ask(recognizer, item, *signal, split); });
    });
    for (const Responses& response : responses) examiner.record(response);
  }

  /// Reports the rounds done, since the stages within a round each start again from zero.
  RunOptions round_options() const {
    if (!run_.on_progress) return run_;
    return {run_.threads, [this](const Progress& inner) {
              const std::string stage =
                  fmt::format("round {} of {}: {}", round_ + 1, rounds_, inner.stage);
              return run_.on_progress({stage, round_, rounds_});
            }};
  }

  Evaluation& evaluation_;
  const EvaluateOptions& options_;
  const RunOptions& run_;
  std::vector<Example> cached_;
  std::vector<Item> items_;
  std::atomic<bool> sound_ = false;
  SplitPlan plan_;
  int round_ = 0;
  int rounds_ = 0;
};

}  // namespace
}  // namespace evaluation

Settings EvaluateOptions::settings() {
  Settings settings;
  settings.section("Splits");
  settings.add("hold-out", hold_out, {"auto", "group", "sample"},
               "What is held out together; auto takes whole groups where there are groups");
  settings.add("folds", folds, 0, 1000, "Folds of cross-validation; 0 suits them to the data");
  settings.add("train-share", train_share, 0, 0.99,
               "Use random splits with this share in training, in place of folds");
  settings.add("repeats", repeats, 1, 1000, "How many random splits");
  return settings;
}

Evaluation evaluate(const Recognizer& recognizer, std::span<const Example> examples,
                    const EvaluateOptions& options, const RunOptions& run) {
  using namespace evaluation;
  Evaluation result = begin_evaluation(examples, recognizer.classes(), options);
  result.protocol = "a trained model, on the examples given";
  result.input = recognizer.input();

  Examiner examiner(result, options, result.input == InputKind::speech);
  std::vector<Responses> responses(examples.size());
  std::vector<char> trained_on(examples.size());
  Job job(run);
  std::vector<Item> items = survey(
      result, options.skip_bad_files, job, [&](const Item& item, const SignalPointer& signal) {
        responses[item.example] = examiner.ask(recognizer, item, *signal, 0);
        trained_on[item.example] = recognizer.trained_on(*signal) ? 1 : 0;
      });
  drop_duplicates(result, items);
  for (const Item& item : items) {
    examiner.record(responses[item.example]);
    if (trained_on[item.example] != 0) {
      result.findings.push_back({Finding::Kind::trained_on, item.example});
    }
  }
  result.by_group = holds_out_groups(items, options.hold_out);
  result.scores = examiner.take_scores(std::string(name_of(recognizer.method())), 0);

  std::set<std::string> foreign = classes_of(examples);
  for (const std::string& known : recognizer.classes()) foreign.erase(known);
  warn_of_classes(result, foreign, "the model has no such class, so it counts as unknown");
  finish_evaluation(result);
  return result;
}

Evaluation cross_validate(std::span<const Example> examples, std::span<const Contender> contenders,
                          const EvaluateOptions& options, const RunOptions& run) {
  using namespace evaluation;
  if (contenders.empty()) throw OptionError("there is no method to evaluate");
  if (options.folds == 1) throw OptionError("cross-validation needs at least 2 folds");
  std::set<std::string> untested = classes_of(examples);
  Evaluation result = begin_evaluation(examples, {untested.begin(), untested.end()}, options);
  CrossValidation(result, options, run).score(contenders);

  for (const PartScore& tested : result.scores.front().classes) untested.erase(tested.name);
  warn_of_classes(result, untested,
                  result.by_group ? "never tested; it needs examples from a second group"
                                  : "never tested; it needs a second example");
  finish_evaluation(result);
  return result;
}

}  // namespace hymm
