#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "hymm/train.h"
#include "studio/example_folder.h"

namespace hymm::studio {

/// Trains and tests in the background, one task at a time. The last model goes on answering until
/// the next is whole. Threads may share it.
class Workshop {
 public:
  struct Model {
    Trained trained;
    std::string stamp;  ///< of the examples that it learnt from
    double seconds = 0;
  };
  struct Report {
    std::string page;
    std::string stamp;
  };
  struct Status {
    std::string task;  ///< "train" or "report" while one runs
    std::string stage;
    double done = 0;    ///< the share of the stage
    std::string error;  ///< why the last task failed
    std::shared_ptr<const Model> model;
    std::shared_ptr<const Report> report;
  };

  Workshop(const ExampleFolder& folder, TrainOptions options, int threads);
  ~Workshop();

  const TrainOptions& options() const { return options_; }
  Status status() const;

  /// These throw Refusal while a task runs.
  void start_training();
  void start_report();
  void cancel() { cancelled_ = true; }

 private:
  using Task = std::function<void(const Dataset&, const std::string& stamp, const RunOptions&)>;

  void start(const std::string& name, Task task);
  void run(const Task& task);

  const ExampleFolder& folder_;
  const TrainOptions options_;
  const int threads_;
  std::atomic<bool> cancelled_ = false;

  mutable std::mutex mutex_;  // guards all that follows
  Status status_;
  std::jthread worker_;
};

}  // namespace hymm::studio
