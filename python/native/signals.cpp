// Examples: from files and arrays, and back to arrays.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "bridge.h"
#include "hymm/arrays.h"
#include "hymm/data.h"
#include "hymm/files.h"

namespace hymm::python {
namespace {

Example holding(Signal signal, const std::string& name) {
  return {.name = name, .signal = std::make_shared<const Signal>(std::move(signal))};
}

nb::tuple contents_of(const Audio& audio) {
  return nb::make_tuple("audio", to_array(audio.samples), audio.rate);
}

nb::tuple contents_of(const Image& image) {
  const std::size_t height = image.height;
  const std::size_t width = image.width;
  return nb::make_tuple("image", adopt<std::uint8_t>(image.pixels, {height, width}));
}

nb::tuple contents_of(const Series& series) {
  nb::list channels;
  for (const std::string& channel : series.channels) channels.append(to_text(channel));
  return nb::make_tuple("series", to_array(series.values), series.rate, nb::tuple(channels));
}

}  // namespace

void bind_signals(nb::module_& module) {
  module.attr("unknown_label") = to_text(kUnknownLabel);

  nb::class_<Example>(module, "Example")
      .def_static("of_file",
                  [](const std::filesystem::path& path, double rate) {
                    return Example{.name = path.string(), .path = path, .rate = rate};
                  })
      .def_static("of_bytes",
                  [](const nb::bytes& bytes, double rate, const std::string& name) {
                    const std::string_view contents(bytes.c_str(), bytes.size());
                    const auto decode = [&] {
                      return decode_signal(contents, name, {.rate = rate});
                    };
                    return holding(without_gil(decode), name);
                  })
      .def_static("of_audio",
                  [](const InputArray<float, 2>& frames, int rate, const std::string& name) {
                    return holding(make_audio(view_of(frames), rate, name), name);
                  })
      .def_static("of_image",
                  [](const InputArray<std::uint8_t, 3>& pixels, const std::string& name) {
                    return holding(make_image(side_of(pixels.shape(1)), side_of(pixels.shape(0)),
                                              side_of(pixels.shape(2)), span_of(pixels), name),
                                   name);
                  })
      .def_static("of_series",
                  [](const InputArray<float, 2>& steps, double rate,
                     std::vector<std::string> channels, const std::string& name) {
                    Series series = make_series(view_of(steps), rate, name);
                    series.channels = std::move(channels);
                    return holding(std::move(series), name);
                  })
      .def_static("of_fault", [](const std::string& fault) { return Example{.fault = fault}; })
      .def_rw("label", &Example::label)
      .def_rw("group", &Example::group)
      .def_prop_ro("path",
                   [](const Example& example) -> nb::object {
                     if (example.signal || !example.fault.empty()) return nb::none();
                     return nb::cast(example.path);
                   })
      .def("contents", [](const Example& example) {
        const auto signal = without_gil([&] { return example.load(); });
        return std::visit([](const auto& own) { return contents_of(own); }, *signal);
      });

  module.def("read_dataset", [](const std::filesystem::path& path, const std::string& group_pattern,
                                double rate) {
    return without_gil([&] { return read_dataset(path, {group_pattern, rate}).examples; });
  });
}

}  // namespace hymm::python
