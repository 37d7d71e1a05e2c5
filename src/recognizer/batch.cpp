#include "hymm/batch.h"

#include <exception>
#include <utility>

#include "core/fail.h"
#include "core/job.h"
#include "core/numeric.h"

namespace hymm {
namespace {

template <class Value, class Judge>
void judge_all(const ExampleSource& next, const Judge& judge,
               const std::function<void(const Outcome<Value>&)>& deliver, const RunOptions& run) {
  constexpr int kExamplesPerThread = 64;
  Job job(run);
  std::vector<Outcome<Value>> ready;
  std::vector<Outcome<Value>> working;
  std::vector<Outcome<Value>> coming;
  std::int64_t done = 0;
  std::exception_ptr source_failure;  // thrown once the examples before it are delivered
  bool more = true;
  do {
    // While the other threads judge one batch, this one delivers the last and fetches the next.
    const auto exchange = [&] {
      for (const Outcome<Value>& outcome : ready) deliver(outcome);
      try {
        while (more && length(coming) < kExamplesPerThread * job.threads()) {
          std::optional<Example> example = next();
          more = example.has_value();
          if (more) coming.push_back({std::move(*example)});
        }
      } catch (const Error&) {
        source_failure = std::current_exception();
        more = false;
      }
    };
    job.for_each_beside(exchange, length(working), [&](int i) {
      Outcome<Value>& outcome = working[i];
      try {
        const std::shared_ptr<const Signal> signal = outcome.example.load();
        outcome.value =
            naming(outcome.example.name, [&] { return judge(outcome.example, *signal); });
      } catch (const Error& error) {
        outcome.error = error.what();
      }
      job.report("recognizing", done + i, 0);
    });
    done += length(working);
    ready = std::exchange(working, std::exchange(coming, {}));
  } while (!ready.empty() || !working.empty());
  if (source_failure) std::rethrow_exception(source_failure);
}

}  // namespace

void recognize_all(const Recognizer& recognizer, const ExampleSource& next,
                   const std::function<void(const Outcome<Answer>&)>& deliver,
                   const RunOptions& run) {
  const auto judge = [&](const Example&, const Signal& signal) {
    return recognizer.recognize(signal);
  };
  judge_all(next, judge, deliver, run);
}

void verify_all(const Recognizer& recognizer, const ExampleSource& next,
                const std::function<void(const Outcome<Verdict>&)>& deliver,
                std::optional<double> threshold, const RunOptions& run) {
  const auto judge = [&](const Example& example, const Signal& signal) {
    return recognizer.verify(signal, example.label, threshold);
  };
  judge_all(next, judge, deliver, run);
}

}  // namespace hymm
