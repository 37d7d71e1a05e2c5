// The experiments behind papers.py, which lays out the data and makes the tables.
//
//   papers_bench DATA NAME=VALUE...
//
// NAME is an option of `hymm train` or of the splits of `hymm evaluate`. It prints a JSON line for
// each split and system. Unlike `hymm evaluate`, it reads each file once, and gets every column of
// a table from one trained model.
#include <fmt/format.h>

#include <ctime>
#include <map>

#include "core/fail.h"
#include "core/numeric.h"
#include "evaluation/noise.h"
#include "evaluation/splits.h"
#include "recognizer/recipes/papers.h"

namespace hymm {
namespace {

/// The examples as patterns, under each condition.
struct Corpus {
  std::vector<std::string> labels;
  std::vector<evaluation::Item> items;
  FrontEndPointer front_end;
  std::map<std::string, std::vector<Pattern>> patterns;
};

Corpus read_corpus(const std::string& path, const TrainOptions& options, Job& job) {
  const std::vector<Example> examples = read_dataset(path).examples;
  Corpus corpus;
  for (const Example& example : examples) {
    const int label = std::ranges::find(corpus.labels, example.label) - corpus.labels.begin();
    if (label == length(corpus.labels)) corpus.labels.push_back(example.label);
    const int index = length(corpus.items);
    corpus.items.push_back({index, label, example.group, Random(index).bits()});
  }
  std::vector<std::shared_ptr<const Signal>> signals(examples.size());
  job.for_each(length(examples), [&](int i) { signals[i] = examples[i].load(); });
  corpus.front_end = make_front_end(signals, options);

  const auto add_condition = [&](const std::string& name, const auto& signal_of) {
    std::vector<Pattern>& patterns = corpus.patterns[name];
    patterns.resize(signals.size());
    job.for_each(length(signals),
                 [&](int i) { patterns[i] = corpus.front_end->extract(signal_of(i)); });
  };
  add_condition("clean", [&](int i) { return *signals[i]; });
  if (options.method != Method::segment_svm || corpus.front_end->kind() != InputKind::speech) {
    return corpus;
  }
  const Noise white;
  evaluation::NoiseMixer mixer(white);
  for (const int snr : {30, 20, 10}) {
    add_condition(fmt::format("{} dB", snr), [&](int i) {
      return Signal(mixer.mix(std::get<Audio>(*signals[i]), snr, Random(snr).fork(i)));
    });
  }
  return corpus;
}

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

/// Trains on one side of a split, on one thread, and notes every answer on the other.
class Experiment {
 public:
  Experiment(const Corpus& corpus, const evaluation::Split& split, int number)
      : corpus_(corpus), split_(split), number_(number), set_{.classes = length(corpus.labels)} {
    for (const int i : split.train) {
      set_.patterns.push_back(corpus.patterns.at("clean")[i]);
      set_.labels.push_back(corpus.items[i].label);
      set_.groups.push_back(-1);
    }
  }

  void run_committees(TrainOptions options) {
    for (const char* training : {"standard", "corrective", "k-fold"}) {
      options.settings().set("committee-training", training);
      const auto committee = timed(fit_committee, options);
      const CommitteeOptions& chosen = options.papers.committee;
      test(training, [&](const Pattern& pattern, int /*label*/, Answers& answers) {
        const Committee::Hearing hearing = committee->hear(pattern);
        for (int seat = 0; seat < length(chosen.members); ++seat) {
          answers[name_of(chosen.members[seat])].push_back(argmax(hearing.outputs.row(seat)));
        }
        answers["committee"].push_back(argmax(hearing.decisions));
        const int seats = hearing.outputs.rows();
        answers["top1seg"].push_back(argmax(combine(hearing.outputs, {1, 1})));
        answers["sumseg"].push_back(argmax(combine(hearing.outputs, {1, seats})));
      });
    }
  }

  void run_segment_svms(TrainOptions options) {
    for (const auto& [segments, context] : {std::pair(1, 0), {5, 0}, {13, 0}, {13, 4}}) {
      options.papers.segment_svm.segments = segments;
      options.papers.segment_svm.context = context;
      const auto hybrid = timed(fit_segment_svm, options);
      const std::string variant = fmt::format("{}{}", segments, context > 0 ? " with context" : "");
      test(variant, [&](const Pattern& pattern, int label, Answers& answers) {
        const SegmentSvm::Ballot ballot = hybrid->poll(pattern);
        const int first = ballot.candidates.front();
        answers["hmm"].push_back(first);
        answers["candidates"].push_back(std::ranges::count(ballot.candidates, label) ? label
                                                                                     : first);
        answers["hybrid"].push_back(argmax(ballot.decisions()));
      });
    }
  }

  const std::string& lines() const { return lines_; }

 private:
  using Answers = std::map<std::string_view, std::vector<int>>;

  template <class Trained>
  Trained timed(Trained (*fit)(const RecipeInputs&, Random, Job&), const TrainOptions& options) {
    Job one_thread;
    const double start = thread_seconds();
    Trained trained =
        fit({*corpus_.front_end, set_, options}, Random(options.seed).fork(number_), one_thread);
    seconds_ = thread_seconds() - start;
    return trained;
  }

  void test(std::string_view variant,
            const std::function<void(const Pattern&, int, Answers&)>& answer) {
    for (const auto& [condition, patterns] : corpus_.patterns) {
      Answers answers;
      std::vector<int> truth;
      for (const int i : split_.test) {
        truth.push_back(corpus_.items[i].label);
        answer(patterns[i], truth.back(), answers);
      }
      for (const auto& [system, given] : answers) {
        lines_ += fmt::format(
            R"({{"variant":"{}","system":"{}","condition":"{}","seconds":{},"labels":["{}"],)"
            R"("truth":[{}],"answers":[{}]}})"
            "\n",
            variant, system, condition, seconds_, fmt::join(corpus_.labels, R"(",")"),
            fmt::join(truth, ","), fmt::join(given, ","));
      }
    }
  }

  const Corpus& corpus_;
  const evaluation::Split& split_;
  int number_;
  TrainingSet set_;
  double seconds_ = 0;
  std::string lines_;
};

void run_experiments(const std::vector<std::string>& arguments) {
  if (arguments.empty()) fail("usage: papers_bench DATA NAME=VALUE...");
  TrainOptions options;
  EvaluateOptions splitting;
  RunOptions run;
  Settings settings = options.settings();
  const Settings split_settings = splitting.settings();
  for (const Settings::Setting& setting : split_settings.all()) settings.add(setting);
  settings.add("threads", run.threads, 0, 1024, "");
  for (const std::string& argument : std::span(arguments).subspan(1)) {
    const std::size_t equals = argument.find('=');
    settings.set(argument.substr(0, equals), argument.substr(equals + 1));
  }

  Job job(run);
  const Corpus corpus = read_corpus(arguments.front(), options, job);
  const bool by_group = evaluation::holds_out_groups(corpus.items, splitting.hold_out);
  const auto splits =
      evaluation::plan_splits(corpus.items, by_group, length(corpus.labels), splitting).splits;
  std::vector<std::string> lines(splits.size());
  job.for_each(length(splits), [&](int s) {
    Experiment experiment(corpus, splits[s], s);
    if (options.method == Method::segment_svm) {
      experiment.run_segment_svms(options);
    } else {
      experiment.run_committees(options);
    }
    lines[s] = experiment.lines();
  });
  fmt::print("{}", fmt::join(lines, ""));
}

}  // namespace
}  // namespace hymm

int main(int argc, char** argv) {
  try {
    hymm::run_experiments({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "papers_bench: {}\n", error.what());
    return 1;
  }
}
