// Training, recognizing, verifying and streams.
#include "hymm/recognizer.h"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "bridge.h"
#include "hymm/batch.h"
#include "hymm/error.h"
#include "hymm/stream.h"
#include "hymm/train.h"

namespace hymm::python {
namespace {

nb::list list_settings() {
  TrainOptions defaults;
  const Settings settings = defaults.settings();
  nb::list rows;
  for (const Settings::Setting& setting : settings.all()) {
    rows.append(nb::make_tuple(setting.name, setting.get(), setting.values, setting.help));
  }
  return rows;
}

nb::tuple train_on(const std::vector<Example>& examples,
                   const std::map<std::string, std::string>& values,
                   const std::vector<Example>& noise, int threads) {
  const Trained trained = without_gil([&] {
    TrainOptions options;
    const Settings settings = options.settings();
    for (const auto& [name, value] : values) settings.set(name, value);
    for (const Example& example : noise) {
      const std::shared_ptr<const Signal> signal = example.load();
      const auto* audio = std::get_if<Audio>(signal.get());
      if (audio == nullptr) throw Error(example.name + ": it is not sound; give a recording");
      options.noise.push_back(*audio);
    }
    return train(examples, options, interruptible(threads));
  });
  const TrainingSummary& summary = trained.summary;
  nb::list warnings;
  for (const std::string& warning : summary.warnings) warnings.append(to_text(warning));
  return nb::make_tuple(trained.recognizer, summary.examples, summary.held_out,
                        summary.held_out_right, summary.held_out_by_group, summary.weak_classes,
                        warnings);
}

ExampleSource source_of(std::vector<Example>& examples) {
  return [&examples, next = examples.begin()]() mutable -> std::optional<Example> {
    if (next == examples.end()) return {};
    return std::move(*next++);
  };
}

nb::list to_texts(const std::vector<std::string>& messages) {
  nb::list texts;
  for (const std::string& message : messages) texts.append(to_text(message));
  return texts;
}

nb::tuple recognize_many(const Recognizer& recognizer, std::vector<Example> examples, int threads) {
  const std::vector<std::string>& classes = recognizer.classes();
  const Answer no_answer{classes.front(), "", 0, std::vector<double>(classes.size())};
  std::vector<int> best;
  std::vector<std::uint8_t> accepted;
  std::vector<double> confidences;
  std::vector<double> probabilities;
  std::vector<std::string> errors;
  const auto deliver = [&](const Outcome<Answer>& outcome) {
    const Answer& answer = outcome.value ? *outcome.value : no_answer;
    best.push_back(std::ranges::lower_bound(classes, answer.best) - classes.begin());
    accepted.push_back(answer.label.empty() ? 0 : 1);
    confidences.push_back(answer.confidence);
    probabilities.insert(probabilities.end(), answer.probabilities.begin(),
                         answer.probabilities.end());
    errors.push_back(outcome.error);
  };
  without_gil(
      [&] { recognize_all(recognizer, source_of(examples), deliver, interruptible(threads)); });
  return nb::make_tuple(
      to_array(std::move(best)), to_array(std::move(accepted)), to_array(std::move(confidences)),
      adopt<double>(std::move(probabilities), {errors.size(), classes.size()}), to_texts(errors));
}

nb::list verify_many(const Recognizer& recognizer, std::vector<Example> examples,
                     std::optional<double> threshold, int threads) {
  std::vector<Outcome<Verdict>> outcomes;
  const auto deliver = [&](const Outcome<Verdict>& outcome) { outcomes.push_back(outcome); };
  without_gil([&] {
    verify_all(recognizer, source_of(examples), deliver, threshold, interruptible(threads));
  });
  nb::list rows;
  for (const Outcome<Verdict>& outcome : outcomes) {
    const Verdict verdict = outcome.value.value_or(Verdict{});
    rows.append(nb::make_tuple(verdict.accepted, verdict.score, to_text(outcome.error)));
  }
  return rows;
}

template <class Step>
nb::list events_of(Step step) {
  nb::list rows;
  for (const Event& event : without_gil(step)) {
    rows.append(nb::make_tuple(event.start, event.end, event.label, event.confidence));
  }
  return rows;
}

void bind_stream(nb::module_& module) {
  nb::class_<Stream>(module, "Stream")
      .def("__init__",
           [](Stream* self, const Recognizer& recognizer, double rate,
              const std::vector<std::string>& channels, const std::string& wake, double window,
              double confidence) {
             new (self) Stream(recognizer, {.rate = rate,
                                            .channels = channels,
                                            .wake = wake,
                                            .wake_window = window,
                                            .wake_confidence = confidence});
           })
      .def("push_samples",
           [](Stream& self, const InputArray<float, 1>& samples) {
             return events_of([&] { return self.push(span_of(samples)); });
           })
      .def("push_steps",
           [](Stream& self, const InputArray<float, 2>& steps) {
             return events_of([&] { return self.push(view_of(steps)); });
           })
      .def("finish", [](Stream& self) { return events_of([&] { return self.finish(); }); });
}

}  // namespace

void bind_recognizer(nb::module_& module) {
  using Unlocked = nb::call_guard<nb::gil_scoped_release>;
  nb::class_<Recognizer>(module, "Recognizer")
      .def_static("load", &Recognizer::load, Unlocked())
      .def("save", &Recognizer::save, Unlocked())
      .def("describe", &Recognizer::describe)
      .def_prop_ro("classes", &Recognizer::classes)
      .def_prop_ro("input", [](const Recognizer& self) { return name_of(self.input()); })
      .def_prop_ro("method", [](const Recognizer& self) { return name_of(self.method()); })
      .def("recognize", recognize_many)
      .def("verify", verify_many, nb::arg(), nb::arg().none(), nb::arg())
      .def("__getstate__",
           [](const Recognizer& self) {
             const std::string bytes = without_gil([&] { return self.to_bytes(); });
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("__setstate__", [](Recognizer& self, const nb::bytes& bytes) {
        new (&self) Recognizer(Recognizer::from_bytes({bytes.c_str(), bytes.size()}));
      });
  module.def("settings", list_settings);
  module.def("train", train_on);
  bind_stream(module);
}

}  // namespace hymm::python
