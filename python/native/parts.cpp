// The parts on their own: HMMs and feature extractors.
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>

#include "bridge.h"
#include "hymm/data.h"
#include "hymm/error.h"
#include "hymm/features.h"
#include "hymm/hmm.h"

namespace hymm::python {
namespace {

using Table = nb::ndarray<const double, nb::c_contig, nb::device::cpu>;
using Steps = std::variant<InputArray<double, 2>, InputArray<float, 2>, InputArray<int, 2>>;
using Lengths = InputArray<int, 1>;

std::vector<double> values_of(const Table& table) {
  return {table.data(), table.data() + table.size()};
}

hmm::Sequences sequences_of(const Steps& steps, std::span<const int> lengths) {
  const auto convert = [&](const auto& array) {
    return hmm::Sequences{span_of(array), side_of(array.shape(1)), lengths};
  };
  return std::visit(convert, steps);
}

nb::tuple tables_of(const hmm::Parameters& model) {
  if (const auto* gaussians = std::get_if<hmm::Gaussians>(&model.emissions)) {
    return nb::make_tuple(to_array(model.start), to_array(model.transitions),
                          to_array(gaussians->weights), to_array(gaussians->means),
                          to_array(gaussians->variances), to_array(gaussians->correlations));
  }
  return nb::make_tuple(to_array(model.start), to_array(model.transitions),
                        to_array(std::get<hmm::Categories>(model.emissions).probabilities));
}

/// Calls one of the functions that apply a model to sequences.
template <class Apply>
auto applied(Apply apply, const hmm::Parameters& model, const Steps& steps, const Lengths& lengths,
             int threads) {
  return without_gil(
      [&] { return apply(model, sequences_of(steps, span_of(lengths)), interruptible(threads)); });
}

void bind_fit_options(nb::module_& module) {
  using hmm::FitOptions;
  nb::class_<FitOptions>(module, "FitOptions")
      .def(nb::init<>())
      .def_rw("iterations", &FitOptions::iterations)
      .def_rw("tolerance", &FitOptions::tolerance)
      .def_rw("start", &FitOptions::start)
      .def_rw("transitions", &FitOptions::transitions)
      .def_rw("weights", &FitOptions::weights)
      .def_rw("means", &FitOptions::means)
      .def_rw("variances", &FitOptions::variances)
      .def_rw("spherical", &FitOptions::spherical)
      .def_rw("tied", &FitOptions::tied)
      .def_rw("start_count", &FitOptions::start_count)
      .def_rw("transition_count", &FitOptions::transition_count)
      .def_rw("weight_count", &FitOptions::weight_count)
      .def_rw("variance_frames", &FitOptions::variance_frames)
      .def_rw("variance_floor", &FitOptions::variance_floor);
}

void bind_hmm(nb::module_& module) {
  using hmm::Parameters;
  nb::class_<Parameters>(module, "Hmm")
      .def_static(
          "of_gaussians",
          [](const Table& start, const Table& transitions, const Table& weights, const Table& means,
             const Table& variances, const Table& correlations, int mixtures, int dimensions) {
            return Parameters{
                values_of(start), values_of(transitions),
                hmm::Gaussians{mixtures, dimensions, values_of(weights), values_of(means),
                               values_of(variances), values_of(correlations)}};
          })
      .def_static(
          "of_categories",
          [](const Table& start, const Table& transitions, const Table& table, int symbols) {
            return Parameters{values_of(start), values_of(transitions),
                              hmm::Categories{symbols, values_of(table)}};
          })
      .def_static("initial_gaussians",
                  [](const Steps& steps, int states, int mixtures, std::uint64_t seed) {
                    return without_gil([&] {
                      return hmm::initial_gaussians(sequences_of(steps, {}), states, mixtures,
                                                    seed);
                    });
                  })
      .def_static("initial_categories", hmm::initial_categories)
      .def("tables", tables_of)
      .def("fit",
           [](const Parameters& self, const Steps& steps, const Lengths& lengths,
              const hmm::FitOptions& options, int threads) {
             const auto fit = [&](const auto& model, const auto& data, const auto& run) {
               return hmm::fit(model, data, options, run);
             };
             hmm::Fitted fitted = applied(fit, self, steps, lengths, threads);
             return nb::make_tuple(std::move(fitted.parameters), to_array(fitted.history),
                                   fitted.converged);
           })
      .def("score",
           [](const Parameters& self, const Steps& steps, const Lengths& lengths, int threads) {
             return to_array(applied(hmm::score, self, steps, lengths, threads));
           })
      .def("decode",
           [](const Parameters& self, const Steps& steps, const Lengths& lengths, int threads) {
             hmm::Decoded best = applied(hmm::decode, self, steps, lengths, threads);
             return nb::make_tuple(best.log_probability, to_array(std::move(best.states)));
           })
      .def("smooth",
           [](const Parameters& self, const Steps& steps, const Lengths& lengths, int threads) {
             hmm::Smoothed all = applied(hmm::smooth, self, steps, lengths, threads);
             return nb::make_tuple(all.log_probability, to_array(std::move(all.posteriors)));
           })
      .def("sample", [](const Parameters& self, int steps, std::uint64_t seed) {
        hmm::Sampled drawn = without_gil([&] { return hmm::sample(self, steps, seed); });
        return nb::make_tuple(to_array(std::move(drawn.values)), to_array(std::move(drawn.states)));
      });
}

using Samples = InputArray<float, 1>;

template <auto kExtract>
OutputArray<float> cepstra(const Samples& samples, int rate, int coefficients,
                           const features::SpectrumOptions& options) {
  return to_array(
      without_gil([&] { return kExtract(span_of(samples), rate, coefficients, options); }));
}

template <auto kExtract>
OutputArray<float> ink(const Example& example, const std::string& kind, bool straighten,
                       bool thin) {
  TrainOptions options;
  options.settings().set("input", kind);
  options.ink.straighten = straighten;
  options.ink.thin = thin;
  return to_array(without_gil([&] {
    const std::shared_ptr<const Signal> signal = example.load();
    const auto* image = std::get_if<Image>(signal.get());
    if (image == nullptr) throw Error(example.name + ": these features are for pictures; give one");
    return kExtract(*image, options.input, options.ink);
  }));
}

void bind_features(nb::module_& module) {
  using features::SpectrumOptions;
  nb::class_<SpectrumOptions>(module, "SpectrumOptions")
      .def("__init__", [](SpectrumOptions* self, double window, double hop,
                          const std::string& filters, int bands, double emphasis) {
        TrainOptions options;
        options.settings().set("filters", filters);
        new (self) SpectrumOptions{window, hop, options.speech.filters, bands, emphasis};
      });
  module.def("log_spectra", [](const Samples& samples, int rate, const SpectrumOptions& options) {
    return to_array(
        without_gil([&] { return features::log_spectra(span_of(samples), rate, options); }));
  });
  module.def("mfcc", cepstra<features::mfcc>);
  module.def("lpcc", cepstra<features::lpcc>);
  module.def("with_deltas", [](const InputArray<float, 2>& sequence, int orders) {
    return to_array(without_gil([&] { return features::with_deltas(view_of(sequence), orders); }));
  });
  module.def("normalized_ink", ink<features::normalized_ink>);
  module.def("contour", ink<features::contour>);
  module.def("edge_directions", ink<features::edge_directions>);
}

}  // namespace

void bind_parts(nb::module_& module) {
  bind_fit_options(module);
  bind_hmm(module);
  bind_features(module);
}

}  // namespace hymm::python
