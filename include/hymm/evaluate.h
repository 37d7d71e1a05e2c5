// Measuring how well a model, or a way of training one, answers examples that it has not seen.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hymm/data.h"
#include "hymm/options.h"
#include "hymm/recognizer.h"
#include "hymm/run.h"
#include "hymm/settings.h"

namespace hymm {

/// Noise to add to the tested sound. Training never hears it.
struct Noise {
  std::string name = "white";
  std::optional<Audio> recording;  ///< white noise when absent
  std::vector<double> snrs;        ///< signal-to-noise ratios in dB; a score for each
};

struct EvaluateOptions {
  /// `automatic` holds out groups if most examples are of classes that several groups have.
  enum class HoldOut { automatic, group, sample };

  HoldOut hold_out = HoldOut::automatic;
  int folds = 0;           ///< 0: one for each of up to 8 groups, or else 5
  double train_share = 0;  ///< above 0, random splits with this share in training replace folds
  int repeats = 10;        ///< how many random splits
  int seed = 0;            ///< of the splits and the noise
  std::vector<Noise> noises;
  /// Measure all that the report shows: each member's answers, and white noise if `noises` is
  /// empty.
  bool for_report = false;
  /// Go on without files that cannot be read.
  bool skip_bad_files = false;

  /// The fields that shape the splits, by name.
  Settings settings();
};

/// One way to train, under the name that its scores get.
struct Contender {
  std::string name;
  TrainOptions options;
};

/// One answer to one example. Labels are indices into Evaluation::labels.
struct Trial {
  int example = 0;
  int split = 0;
  int label = 0;
  int best = 0;
  double confidence = 0;
  bool refused = false;
};

/// So many out of so many.
struct Share {
  int count = 0;
  int total = 0;

  void add(bool counts) {
    count += counts ? 1 : 0;
    ++total;
  }
  double value() const { return total > 0 ? static_cast<double>(count) / total : 0; }
};

struct Interval {
  double low = 0;
  double high = 1;
};

/// The answers to the examples of one class, or of one group.
struct PartScore {
  std::string name;
  Share right;
  Share refused;
};

struct Confusion {
  int label = 0;
  int best = 0;
  int count = 0;
};

struct MemberScore {
  std::string name;
  double weight = 0;   ///< its mean share in the fusion
  Share right;         ///< had it answered alone
  int only_right = 0;  ///< answers that it had right, and no other member had
};

/// How one method did under one condition. Accuracy goes by `best`, whether refused or not.
struct Score {
  std::string method;
  std::string noise;  ///< empty for the examples as they are
  double snr = 0;

  Share right;
  Interval interval;  ///< 95 %, allowing for errors that cluster by group
  Share refused;
  Share unknown_refused;  ///< of the examples that are of no class, which count nowhere else
  double split_mean = 0;
  double split_deviation = 0;
  double train_seconds = 0;  ///< the mean for one split, by the clock

  std::vector<PartScore> classes;
  std::vector<PartScore> groups;
  std::vector<Confusion> confusions;  ///< the commonest first
  std::vector<MemberScore> members;
  std::vector<Trial> trials;
};

/// Something amiss with an example.
struct Finding {
  enum class Kind { mislabelled, two_labels, duplicate, trained_on, silent, clipped };

  Kind kind = Kind::mislabelled;
  int example = 0;
  /// The label that it seems to have if mislabelled, the example that it equals if a copy, or -1.
  int other = -1;
};

struct Evaluation {
  std::string protocol;  ///< in words, how examples were held out
  InputKind input = InputKind::automatic;
  bool by_group = false;
  int splits = 1;
  std::vector<Example> examples;
  /// In byte order, then kUnknownLabel, which also stands for labels that a given model lacks.
  std::vector<std::string> labels;
  std::vector<Score> scores;  ///< for each method, the clean score and then those in noise
  std::vector<Finding> findings;
  std::vector<std::string> warnings;  ///< one line each

  int unknown_label() const { return static_cast<int>(labels.size()) - 1; }
};

/// Scores a trained model on labelled examples.
Evaluation evaluate(const Recognizer& recognizer, std::span<const Example> examples,
                    const EvaluateOptions& options = {}, const RunOptions& run = {});

/// Trains and tests each contender on the same splits, which depend on the examples and the options
/// alone, in any order. Copies of an example count once, so that none is on both sides.
Evaluation cross_validate(std::span<const Example> examples, std::span<const Contender> contenders,
                          const EvaluateOptions& options = {}, const RunOptions& run = {});

/// Everything but the single trials.
std::string to_json(const Evaluation& evaluation);

}  // namespace hymm
