// The verbs that answer for each of many inputs: predict and verify.
#include <fmt/format.h>
#include <unistd.h>

#include <utility>

#include "cli/progress_bar.h"
#include "cli/verbs.h"
#include "hymm/batch.h"
#include "hymm/error.h"

namespace hymm::cli {
namespace {

/// The arguments that both verbs take, and the printing of their rows.
class BatchRun {
 public:
  explicit BatchRun(Arguments& arguments) : arguments_(arguments) {
    arguments.add("MODEL", model_path_, "A model file", Arguments::Need::required);
    arguments.add("INPUT", inputs_, "Files, folders or a manifest; - is standard input",
                  Arguments::Need::required);
    arguments.add(format_);
    arguments.add(read_, false);
  }

  /// Call it once the arguments are parsed.
  Recognizer start(std::vector<std::string> columns) {
    Recognizer recognizer = Recognizer::load(model_path_);
    reader_.emplace(std::vector<std::filesystem::path>(inputs_.begin(), inputs_.end()), read_);
    first_ = reader_->next();
    if (!first_) throw Error(inputs_.front() + ": it holds no input; check the path");
    writer_.emplace(format_, std::move(columns));
    return recognizer;
  }

  std::optional<Example> next() { return first_ ? std::exchange(first_, {}) : reader_->next(); }

  /// Rows on a terminal show the progress themselves.
  RunOptions run_options() {
    if (isatty(STDOUT_FILENO) != 0) return {.threads = arguments_.threads()};
    return bar_.run_options(arguments_.threads());
  }

  void write(const std::vector<Cell>& row, const std::string& error) {
    writer_->write(row);
    if (error.empty()) return;
    bar_.clear();
    complain(error);
    status_ = 1;
  }

  int finish() {
    bar_.clear();
    writer_->finish();
    if (const int ignored = reader_->ignored_files(); ignored > 0) {
      fmt::print(stderr, "Ignored {} that held no input.\n", counted(ignored, "file"));
    }
    return status_;
  }

 private:
  const Arguments& arguments_;
  std::string model_path_;
  std::vector<std::string> inputs_;
  Format format_ = Format::table;
  ReadOptions read_;
  std::optional<InputReader> reader_;
  std::optional<Example> first_;
  std::optional<RowWriter> writer_;
  ProgressBar bar_;
  int status_ = 0;
};

}  // namespace

int predict_verb(Arguments& arguments) {
  BatchRun run(arguments);
  arguments.parse();
  const Recognizer recognizer = run.start({"path", "label", "best", "confidence"});
  const auto deliver = [&](const Outcome<Answer>& outcome) {
    const std::string& name = outcome.example.name;
    if (const auto& answer = outcome.value) {
      run.write({name, answer->label, answer->best, precise(answer->confidence, 3)}, "");
    } else {
      run.write({name, std::string(), std::string(), std::string()}, outcome.error);
    }
  };
  recognize_all(
      recognizer, [&] { return run.next(); }, deliver, run.run_options());
  return run.finish();
}

int verify_verb(Arguments& arguments) {
  BatchRun run(arguments);
  std::string claim;
  std::optional<double> threshold;
  arguments.add("--as", claim, "Whose the files claim to be; otherwise a manifest's labels say");
  arguments.add("--threshold", threshold, "The lowest score to accept, in place of the model's");
  arguments.parse();
  const Recognizer recognizer = run.start({"path", "claim", "accepted", "score"});
  const auto next = [&] {
    std::optional<Example> example = run.next();
    if (example && !claim.empty()) example->label = claim;
    return example;
  };
  const auto deliver = [&](const Outcome<Verdict>& outcome) {
    const Example& example = outcome.example;
    if (const auto& verdict = outcome.value) {
      run.write({example.name, example.label, verdict->accepted, precise(verdict->score, 2)}, "");
    } else {
      run.write({example.name, example.label, std::string(), std::string()}, outcome.error);
    }
  };
  verify_all(recognizer, next, deliver, threshold, run.run_options());
  return run.finish();
}

}  // namespace hymm::cli
