#include "recognizer/intake.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/fail.h"
#include "core/limits.h"
#include "core/numeric.h"
#include "recognizer/labels.h"
#include "recognizer/model.h"

namespace hymm {
namespace {

struct Entry {
  const Example* example;
  Pattern pattern;
  std::uint64_t hash = 0;
  std::string fault;  ///< why it has no pattern
  bool outgrows_front_end = false;
};

/// By label, with the unknown ones last.
auto class_key(const Entry& entry) {
  return std::tuple(entry.example->label == kUnknownLabel, std::string_view(entry.example->label));
}

std::vector<Entry> list_entries(std::span<const Example> examples,
                                std::vector<std::string>& warnings) {
  if (examples.size() > limits::kExamples) {
    fail("there are over {} examples; train on a part of them", limits::kExamples);
  }
  std::set<std::string_view> labels;
  std::vector<Entry> entries;
  for (const Example& example : examples) {
    if (example.label.empty()) fail("{}: it has no label; give it one", example.name);
    if (example.label != kUnknownLabel) labels.insert(example.label);
    entries.push_back({&example});
  }
  if (labels.empty()) fail("there are no examples of any class to learn from");
  if (labels.size() > limits::kClasses) {
    fail("there are {} classes, and the limit is {}; check the labels", labels.size(),
         limits::kClasses);
  }
  check_spellings(labels, warnings);
  std::ranges::stable_sort(entries, {}, [](const Entry& entry) {
    return std::tuple(class_key(entry), std::string_view(entry.example->name));
  });
  return entries;
}

struct Sample {
  std::vector<std::shared_ptr<const Signal>> signals;
  std::string first_name;
};

/// Some readable examples from all over the list, of the kind that most of them have.
Sample draw_sample(const std::vector<Entry>& entries) {
  constexpr int kSampleSize = 12;
  std::map<std::size_t, Sample> by_kind;
  int drawn = 0;
  for (const int i : Random(0).permutation(length(entries))) {
    try {
      const std::shared_ptr<const Signal> signal = entries[i].example->load();
      Sample& own = by_kind[signal->index()];
      if (own.signals.empty()) own.first_name = entries[i].example->name;
      own.signals.push_back(signal);
      if (++drawn == kSampleSize) break;
    } catch (const Error&) {
      continue;  // reported with the others
    }
  }
  if (by_kind.empty()) return {};
  const auto size = [](const auto& kind) { return kind.second.signals.size(); };
  return std::ranges::max_element(by_kind, {}, size)->second;
}

void extract(Entry& entry, const FrontEnd* front_end, const Sample& sample) {
  const Example& example = *entry.example;
  entry = {&example};
  try {
    const std::shared_ptr<const Signal> signal = example.load();
    if (front_end == nullptr) fail("{}: it changed while it was read; try again", example.name);
    if (signal->index() != sample.signals.front()->index()) {
      fail("{}: it holds {}, but {} holds {}; train one model for each kind", example.name,
           describe_kind(*signal), sample.first_name, describe_kind(*sample.signals.front()));
    }
    entry.pattern = naming(example.name, [&] { return front_end->extract(*signal); });
    entry.hash = content_hash(entry.pattern);
    entry.outgrows_front_end = front_end->outgrown_by(*signal);
  } catch (const Error& error) {
    entry.fault = error.what();
  }
}

FrontEndPointer extract_all(std::vector<Entry>& entries, const TrainOptions& options, Job& job) {
  Sample sample = draw_sample(entries);
  while (true) {
    FrontEndPointer front_end;
    if (!sample.signals.empty()) {
      front_end =
          naming(sample.first_name, [&] { return make_front_end(sample.signals, options); });
    }
    job.for_each("reading examples", length(entries),
                 [&](int i) { extract(entries[i], front_end.get(), sample); });
    const auto odd = std::ranges::find_if(entries, &Entry::outgrows_front_end);
    if (odd == entries.end()) return front_end;
    sample.signals.push_back(odd->example->load());
  }
}

void drop_faulty(std::vector<Entry>& entries, bool allowed, std::vector<std::string>& warnings) {
  std::vector<std::string> faults;
  for (const Entry& entry : entries) {
    if (!entry.fault.empty()) faults.push_back(entry.fault);
  }
  std::erase_if(entries, [](const Entry& entry) { return !entry.fault.empty(); });
  const bool any_class_left = !entries.empty() && entries.front().example->label != kUnknownLabel;
  if (!faults.empty() && !(allowed && any_class_left)) {
    fail("{}{}", fmt::join(faults, "\n"), any_class_left ? " (or use --skip-bad-files)" : "");
  }
  for (const std::string& fault : faults) warnings.push_back("skipped " + fault);
}

void warn_of_odd_examples(const std::vector<Entry>& entries, std::vector<std::string>& warnings) {
  std::map<std::uint64_t, const Example*> seen;
  for (const Entry& entry : entries) {
    const Example& example = *entry.example;
    if (entry.pattern.blank) {
      if (example.label == kUnknownLabel) continue;
      warnings.push_back(fmt::format("{}: it seems blank or silent; check it", example.name));
    } else if (const Example& first = *seen.emplace(entry.hash, &example).first->second;
               first.label != example.label) {
      warnings.push_back(fmt::format(R"({} ("{}") is the same as {} ("{}"); remove one)",
                                     example.name, example.label, first.name, first.label));
    }
  }
}

}  // namespace

Intake take_in(std::span<const Example> examples, const TrainOptions& options, Job& job) {
  Intake intake;
  std::vector<Entry> entries = list_entries(examples, intake.warnings);
  intake.front_end = extract_all(entries, options, job);
  drop_faulty(entries, options.skip_bad_files, intake.warnings);
  warn_of_odd_examples(entries, intake.warnings);

  std::ranges::stable_sort(entries, {}, [](const Entry& entry) {
    return std::tuple(class_key(entry), entry.hash, std::string_view(entry.example->group));
  });
  TrainingSet& set = intake.set;
  std::map<std::string_view, int> groups;
  for (Entry& entry : entries) {
    const Example& example = *entry.example;
    if (intake.classes.empty() || intake.classes.back() != example.label) {
      intake.classes.push_back(example.label);
    }
    set.patterns.push_back(std::move(entry.pattern));
    set.labels.push_back(length(intake.classes) - 1);
    set.groups.push_back(
        example.group.empty() ? -1 : groups.emplace(example.group, length(groups)).first->second);
  }
  set.classes = length(intake.classes);
  set.folds.assign(set.size(), TrainingSet::kNoFold);
  intake.has_unknown_class = intake.classes.back() == kUnknownLabel;
  if (intake.has_unknown_class) intake.classes.pop_back();
  if (FrontEndPointer refined = intake.front_end->refined(set.patterns)) intake.front_end = refined;
  return intake;
}

}  // namespace hymm
