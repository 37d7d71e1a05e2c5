// What all the bindings share: arrays, and long calls that leave the interpreter free.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "hymm/matrix.h"
#include "hymm/run.h"

namespace hymm::python {

namespace nb = nanobind;

template <class Value, int kDimensions>
using InputArray = nb::ndarray<const Value, nb::ndim<kDimensions>, nb::c_contig, nb::device::cpu>;
template <class Value>
using OutputArray = nb::ndarray<nb::numpy, Value>;

/// Throws Error if a side does not fit an int.
int side_of(std::size_t size);

inline MatrixView view_of(const InputArray<float, 2>& array) {
  const int cols = side_of(array.shape(1));
  return {array.data(), side_of(array.shape(0)), cols, cols};
}

template <class Array>
auto span_of(const Array& array) {
  return std::span(array.data(), array.size());
}

/// An array that takes over the memory of a vector or a Matrix.
template <class Value, class Container>
OutputArray<Value> adopt(Container values, std::initializer_list<std::size_t> shape) {
  auto kept = std::make_unique<Container>(std::move(values));
  const nb::capsule owner(kept.get(), [](void* p) noexcept { delete static_cast<Container*>(p); });
  return {kept.release()->data(), shape, owner};
}

template <class Value>
OutputArray<Value> to_array(std::vector<Value> values) {
  const std::size_t size = values.size();
  return adopt<Value>(std::move(values), {size});
}

inline OutputArray<float> to_array(Matrix matrix) {
  const std::size_t rows = matrix.rows();
  const std::size_t cols = matrix.cols();
  return adopt<float>(std::move(matrix), {rows, cols});
}

/// Messages hold file names, which need not be UTF-8.
nb::str to_text(std::string_view bytes);

template <class Work>
auto without_gil(Work work) {
  const nb::gil_scoped_release released;
  return work();
}

/// Runs Python's signal handlers now and then. One that raises, as Ctrl-C's does, cancels the call
/// and leaves its exception set.
RunOptions interruptible(int threads);

void bind_signals(nb::module_& module);
void bind_recognizer(nb::module_& module);
void bind_parts(nb::module_& module);

}  // namespace hymm::python
