#include "hymm/train.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/progress_bar.h"
#include "cli/verbs.h"

namespace hymm::cli {
namespace {

void print_summary(const Trained& trained, const Dataset& data, const std::string& model_path) {
  const TrainingSummary& summary = trained.summary;
  for (const std::string& warning : summary.warnings) complain(warning);
  const std::size_t classes = trained.recognizer.classes().size();
  fmt::print(stderr, "Learnt {} {} of {} input from {}, and wrote {}.\n", classes,
             classes == 1 ? "class" : "classes", name_of(trained.recognizer.input()),
             counted(summary.examples, "example"), printable(model_path));
  if (data.ignored_files > 0) {
    fmt::print(stderr, "Ignored {} that held no example.\n", counted(data.ignored_files, "file"));
  }
  if (summary.held_out > 0 && classes > 1) {
    fmt::print(stderr, "Accuracy to expect{}: about {:.0f} % ({} of {} held-out examples).\n",
               summary.held_out_by_group ? " on new groups" : "",
               100.0 * summary.held_out_right / summary.held_out, summary.held_out_right,
               summary.held_out);
  }
  constexpr std::size_t kMostNamed = 10;
  const auto& weak = summary.weak_classes;
  if (weak.empty()) return;
  const auto named = weak.begin() + std::min(weak.size(), kMostNamed);
  fmt::print(stderr, "More examples would help most for: {}{}\n",
             printable(fmt::to_string(fmt::join(weak.begin(), named, ", "))),
             named == weak.end() ? "" : ", ...");
}

}  // namespace

int train_verb(Arguments& arguments) {
  std::string data_path;
  std::string model_path;
  ReadOptions read;
  TrainOptions options;
  arguments.add("DATA", data_path,
                "A folder of class folders, a manifest, a .ts file or a long table",
                Arguments::Need::required);
  arguments.add("-o,--output", model_path, "The model file to write", Arguments::Need::required);
  arguments.add(read, true);
  arguments.add(options);
  arguments.parse();

  check_model_destination(model_path);
  const Dataset data = read_dataset(data_path, read);
  ProgressBar bar;
  const Trained trained = train(data.examples, options, bar.run_options(arguments.threads()));
  bar.clear();
  trained.recognizer.save(model_path);
  print_summary(trained, data, model_path);
  return 0;
}

}  // namespace hymm::cli
