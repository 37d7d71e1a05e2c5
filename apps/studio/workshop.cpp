#include "studio/workshop.h"

#include <array>
#include <chrono>

#include "hymm/evaluate.h"
#include "hymm/report.h"
#include "studio/refusal.h"

namespace hymm::studio {

Workshop::Workshop(const ExampleFolder& folder, TrainOptions options, int threads)
    : folder_(folder), options_(std::move(options)), threads_(threads) {}

Workshop::~Workshop() { cancel(); }

Workshop::Status Workshop::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

void Workshop::start_training() {
  start("train", [this](const Dataset& dataset, const std::string& stamp, const RunOptions& run) {
    const auto began = std::chrono::steady_clock::now();
    Trained trained = train(dataset.examples, options_, run);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    const std::lock_guard lock(mutex_);
    status_.model = std::make_shared<Model>(Model{std::move(trained), stamp, taken.count()});
  });
}

void Workshop::start_report() {
  start("report", [this](const Dataset& dataset, const std::string& stamp, const RunOptions& run) {
    const std::array contenders{Contender{std::string(name_of(options_.method)), options_}};
    const EvaluateOptions options{
        .seed = options_.seed, .for_report = true, .skip_bad_files = options_.skip_bad_files};
    std::string page = report_html(cross_validate(dataset.examples, contenders, options, run),
                                   folder_.root().filename().string());
    const std::lock_guard lock(mutex_);
    status_.report = std::make_shared<Report>(Report{std::move(page), stamp});
  });
}

void Workshop::start(const std::string& name, Task task) {
  const std::lock_guard lock(mutex_);
  if (!status_.task.empty()) {
    throw Refusal(Refusal::conflict, "the studio is busy; wait for it, or cancel");
  }
  cancelled_ = false;
  // The last worker has let go of the mutex for good, so the assignment can join it.
  worker_ = std::jthread([this, task = std::move(task)] { run(task); });
  status_ = {.task = name, .stage = "reading", .model = status_.model, .report = status_.report};
}

void Workshop::run(const Task& task) {
  const auto note_progress = [this](const Progress& progress) {
    const std::lock_guard lock(mutex_);
    status_.stage = progress.stage;
    status_.done = progress.total > 0 ? static_cast<double>(progress.done) / progress.total : 0;
    return !cancelled_;
  };
  std::string error;
  try {
    const std::string stamp = folder_.list().stamp;  // first: a change in between then shows
    task(folder_.dataset(), stamp, {threads_, note_progress});
  } catch (const std::exception& failure) {
    if (!cancelled_) error = failure.what();
  }
  const std::lock_guard lock(mutex_);
  status_ = {.error = error, .model = status_.model, .report = status_.report};
}

}  // namespace hymm::studio
