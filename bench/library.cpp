// Times the C++ API on examples in memory, on one thread, for speed.py.
// Usage: library_bench MODEL DATA. It trains on DATA as MODEL was trained, and prints the CPU
// seconds to load MODEL, to train, and to recognize one example.
#include <fmt/format.h>

#include <ctime>

#include "hymm/hymm.h"

namespace {

/// The mean of as many calls as fill a tenth of a second.
template <class Action>
double seconds_of(const Action& action) {
  const std::clock_t start = std::clock();
  int calls = 0;
  for (; std::clock() - start < CLOCKS_PER_SEC / 10; ++calls) action();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / calls;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) throw hymm::Error("usage: library_bench MODEL DATA");
  const hymm::Recognizer recognizer = hymm::Recognizer::load(arguments[1]);
  std::vector<hymm::Example> examples = hymm::read_dataset(arguments[2]).examples;
  for (hymm::Example& example : examples) example.signal = example.load();
  hymm::TrainOptions options;
  options.method = recognizer.method();
  options.input = recognizer.input();

  const double load = seconds_of([&] { hymm::Recognizer::load(arguments[1]); });
  const double train = seconds_of([&] { hymm::train(examples, options, {.threads = 1}); });
  const double recognize = seconds_of([&] {
    for (const hymm::Example& example : examples) recognizer.recognize(*example.signal);
  });
  fmt::print("{} {} {}\n", load, train, recognize / static_cast<double>(examples.size()));
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
