#include "cli/evaluate_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <span>

#include "hymm/error.h"

namespace hymm::cli {
namespace {

using Row = std::vector<Cell>;

Cell count_cell(int count) { return fixed(count, 0); }
std::string percent_text(double share) { return fmt::format("{:.2f} %", 100 * share); }
Cell share_cell(double share) { return Number{percent_text(share), fmt::to_string(share)}; }
Cell share_cell(const Share& share) { return share.total > 0 ? share_cell(share.value()) : Cell(); }

/// A table whose rows each belong to a score. People see its method and noise only if those vary.
class ScoreTable {
 public:
  ScoreTable(std::span<const Score> scores, Format format, std::vector<std::string> columns)
      : keyed_(format != Format::table || scores.size() > 1),
        writer_(format, with_key({"method", "noise", "snr"}, std::move(columns))) {}

  void write(const Score& score, Row row) {
    const Cell snr = score.noise.empty() ? Cell() : Number{fmt::to_string(score.snr)};
    writer_.write(with_key<Cell>({score.method, score.noise, snr}, std::move(row)));
  }
  void finish() { writer_.finish(); }

 private:
  template <class T>
  std::vector<T> with_key(const std::vector<T>& key, std::vector<T> rest) const {
    if (keyed_) rest.insert(rest.begin(), key.begin(), key.end());
    return rest;
  }

  bool keyed_;
  RowWriter writer_;
};

void print_scores(std::span<const Score> scores, Format format) {
  ScoreTable table(scores, format,
                   {"tested", "accuracy", "low", "high", "refused", "unknown_refused", "split_mean",
                    "split_deviation", "train_seconds"});
  for (const Score& score : scores) {
    const auto if_tested = [&](double share) {
      return score.right.total > 0 ? share_cell(share) : Cell();
    };
    table.write(score, {count_cell(score.right.total), share_cell(score.right),
                        if_tested(score.interval.low), if_tested(score.interval.high),
                        share_cell(score.refused), share_cell(score.unknown_refused),
                        if_tested(score.split_mean), if_tested(score.split_deviation),
                        fixed(score.train_seconds, 3)});
  }
  table.finish();
}

void print_parts(std::span<const Score> scores, Format format, bool groups) {
  ScoreTable table(
      scores, format,
      {groups ? "group" : "label", "tested", groups ? "accuracy" : "recall", "refused"});
  for (const Score& score : scores) {
    for (const PartScore& part : groups ? score.groups : score.classes) {
      table.write(score, {part.name, count_cell(part.right.total), share_cell(part.right),
                          share_cell(part.refused)});
    }
  }
  table.finish();
}

void print_confusions(const Evaluation& evaluation, std::span<const Score> scores, Format format,
                      std::size_t most = SIZE_MAX) {
  ScoreTable table(scores, format, {"label", "best", "count"});
  for (const Score& score : scores) {
    for (const Confusion& confusion :
         std::span(score.confusions).first(std::min(most, score.confusions.size()))) {
      table.write(score, {evaluation.labels[confusion.label], evaluation.labels[confusion.best],
                          count_cell(confusion.count)});
    }
  }
  table.finish();
}

void print_answers(const Evaluation& evaluation, Format format) {
  ScoreTable table(evaluation.scores, format,
                   {"split", "path", "label", "best", "confidence", "refused"});
  for (const Score& score : evaluation.scores) {
    for (const Trial& trial : score.trials) {
      const Example& example = evaluation.examples[trial.example];
      table.write(score,
                  {count_cell(trial.split + 1), example.name, example.label,
                   evaluation.labels[trial.best], precise(trial.confidence, 3), trial.refused});
    }
  }
  table.finish();
}

void print_headline(const Evaluation& evaluation, const Score& score) {
  fmt::print("method     {}\ntested by  {}\n", printable(score.method), evaluation.protocol);
  if (score.right.total > 0) {
    fmt::print("accuracy   {} ({} of {}; 95 % interval {} to {})\n",
               percent_text(score.right.value()), score.right.count, score.right.total,
               percent_text(score.interval.low), percent_text(score.interval.high));
    if (evaluation.splits > 1) {
      fmt::print("by split   {} ± {}\n", percent_text(score.split_mean),
                 percent_text(score.split_deviation));
    }
    fmt::print("refused    {} of these\n", percent_text(score.refused.value()));
  }
  if (score.unknown_refused.total > 0) {
    fmt::print("unknown    {} refused, of {} that should be\n",
               percent_text(score.unknown_refused.value()), score.unknown_refused.total);
  }
}

void print_overview(const Evaluation& evaluation) {
  constexpr std::size_t kWorstConfusions = 10;
  const std::span first = std::span(evaluation.scores).first(1);
  print_headline(evaluation, first[0]);
  if (evaluation.scores.size() > 1) {
    fmt::print("\n");
    print_scores(evaluation.scores, Format::table);
  }
  if (!first[0].classes.empty()) {
    fmt::print("\n");
    print_parts(first, Format::table, false);
  }
  if (evaluation.by_group) {
    fmt::print("\n");
    print_parts(first, Format::table, true);
  }
  if (!first[0].confusions.empty()) {
    fmt::print("\nworst confusions\n");
    print_confusions(evaluation, first, Format::table, kWorstConfusions);
  }
  if (!evaluation.findings.empty()) {
    fmt::print("\n{} about single files; --report shows them\n",
               counted(std::ssize(evaluation.findings), "doubt"));
  }
}

void print_document(const Evaluation& evaluation) {
  const std::string json = to_json(evaluation);
  if (std::puts(json.c_str()) < 0 || std::fflush(stdout) != 0) {
    throw Error("cannot write to standard output");
  }
}

}  // namespace

void print_evaluation(const Evaluation& evaluation, Listing listing, Format format) {
  switch (listing) {
    case Listing::overview:
      if (format == Format::table) return print_overview(evaluation);
      if (format == Format::json) return print_document(evaluation);
      [[fallthrough]];
    case Listing::scores:
      return print_scores(evaluation.scores, format);
    case Listing::classes:
    case Listing::groups:
      return print_parts(evaluation.scores, format, listing == Listing::groups);
    case Listing::confusions:
      return print_confusions(evaluation, evaluation.scores, format);
    case Listing::answers:
      return print_answers(evaluation, format);
  }
}

}  // namespace hymm::cli
