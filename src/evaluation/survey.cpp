#include "evaluation/survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/fail.h"
#include "core/hash.h"
#include "core/numeric.h"

namespace hymm::evaluation {
namespace {

template <class Values>
double spread_of(const Values& values) {
  if (values.empty()) return 0;
  const auto [lowest, highest] = std::ranges::minmax(values);
  return highest - lowest;
}

bool is_flat(const Audio& audio) { return spread_of(audio.samples) < 1e-3; }  // -66 dB
bool is_flat(const Image& image) { return spread_of(image.pixels) < 16; }
bool is_flat(const Series& series) {
  const Matrix& values = series.values;
  for (int t = 1; t < values.rows(); ++t) {
    if (!std::ranges::equal(values.row(t), values.row(0))) return false;
  }
  return values.rows() > 1;
}

struct Reading {
  Item item;
  bool silent = false;
  bool clipped = false;
  std::string error;
};

Reading read_example(const Evaluation& evaluation, int index, const Visitor& visit) {
  const Example& example = evaluation.examples[index];
  Reading reading{.item = {index, find_label(evaluation, example.label), example.group}};
  try {
    const std::shared_ptr<const Signal> signal = example.load();
    if (example.label.empty()) fail("{}: has no label; give it one", example.name);
    reading.item.fingerprint = hash_bytes(bytes_of(*signal));
    reading.silent = looks_silent(*signal);
    reading.clipped = looks_clipped(*signal);
    naming(example.name, [&] { visit(reading.item, signal); });
  } catch (const Error& error) {
    reading.error = error.what();
  }
  return reading;
}

void find_copies(std::span<const Item> items, Evaluation& evaluation) {
  std::map<std::uint64_t, int> first_of_content;
  std::map<std::pair<std::uint64_t, std::string_view>, int> first_in_class;
  for (const Item& item : items) {
    const std::string_view label = evaluation.examples[item.example].label;
    const int twin =
        first_in_class.try_emplace({item.fingerprint, label}, item.example).first->second;
    const int rival = first_of_content.try_emplace(item.fingerprint, item.example).first->second;
    if (twin != item.example) {
      evaluation.findings.push_back({Finding::Kind::duplicate, item.example, twin});
    } else if (rival != item.example) {
      evaluation.findings.push_back({Finding::Kind::two_labels, item.example, rival});
    }
  }
}

void warn_of(Evaluation& evaluation, Finding::Kind kind, std::string_view what) {
  const auto first = std::ranges::find(evaluation.findings, kind, &Finding::kind);
  if (first == evaluation.findings.end()) return;
  std::string names = evaluation.examples[first->example].name;
  if (first->other >= 0) names += " and " + evaluation.examples[first->other].name;
  const auto more = std::ranges::count(evaluation.findings, kind, &Finding::kind) - 1;
  if (more > 0) names += fmt::format(" (and {} more)", more);
  evaluation.warnings.push_back(fmt::format("{}: {}", names, what));
}

}  // namespace

std::span<const std::byte> bytes_of(const Signal& signal) {
  if (const auto* audio = std::get_if<Audio>(&signal)) return as_bytes(std::span(audio->samples));
  if (const auto* image = std::get_if<Image>(&signal)) return as_bytes(std::span(image->pixels));
  return as_bytes(std::get<Series>(signal).values.values());
}

bool looks_silent(const Signal& signal) {
  return std::visit([](const auto& content) { return is_flat(content); }, signal);
}

bool looks_clipped(const Signal& signal) {
  const auto* audio = std::get_if<Audio>(&signal);
  if (audio == nullptr) return false;
  // A clip that was merely normalised touches full scale too, but does not stay there.
  const auto at_limit = [&](int i) { return std::abs(audio->samples[i]) > 0.99F; };
  int held = 0;
  for (int i = 1; i < length(audio->samples); ++i) held += at_limit(i) && at_limit(i - 1) ? 1 : 0;
  return held > audio->rate / 1000;
}

int find_label(const Evaluation& evaluation, std::string_view label) {
  const auto classes = std::span(evaluation.labels).first(evaluation.unknown_label());
  const auto found = std::ranges::lower_bound(classes, label);
  return found != classes.end() && *found == label ? static_cast<int>(found - classes.begin())
                                                   : evaluation.unknown_label();
}

std::vector<Item> survey(Evaluation& evaluation, bool skip_bad_files, Job& job,
                         const Visitor& visit) {
  std::vector<Reading> readings(evaluation.examples.size());
  job.for_each("reading", length(readings),
               [&](int i) { readings[i] = read_example(evaluation, i, visit); });

  std::vector<Item> items;
  std::vector<std::string> errors;
  for (const Reading& reading : readings) {
    if (!reading.error.empty()) {
      errors.push_back(reading.error);
      continue;
    }
    const int example = reading.item.example;
    if (reading.clipped) evaluation.findings.push_back({Finding::Kind::clipped, example});
    if (reading.silent && reading.item.label != evaluation.unknown_label()) {
      evaluation.findings.push_back({Finding::Kind::silent, example});
    }
    items.push_back(reading.item);
  }
  if (!errors.empty() && (!skip_bad_files || items.empty())) fail("{}", fmt::join(errors, "\n"));
  if (items.empty()) fail("there are no examples to evaluate");
  for (const std::string& error : errors) evaluation.warnings.push_back("skipped " + error);
  find_copies(items, evaluation);
  return items;
}

void warn_of_findings(Evaluation& evaluation) {
  warn_of(evaluation, Finding::Kind::trained_on,
          "the model was trained on this, so the accuracy is too high; test on other examples");
  warn_of(evaluation, Finding::Kind::two_labels, "the same example has two labels; remove one");
  warn_of(evaluation, Finding::Kind::duplicate, "the same example twice; it counts once");
}

}  // namespace hymm::evaluation
