// hymm._native: the public C++ API, as the Python package needs it. _native.pyi describes it.
#include <chrono>
#include <limits>

#include "bridge.h"
#include "hymm/error.h"
#include "hymm/recognizer.h"

namespace hymm::python {
namespace {

void raise(const char* type, const Error& error) {
  PyErr_SetObject(nb::module_::import_("hymm._errors").attr(type).ptr(),
                  to_text(error.what()).ptr());
}

void translate(const std::exception_ptr& failure, void* /*payload*/) {
  try {
    std::rethrow_exception(failure);
  } catch (const Cancelled&) {
    if (PyErr_Occurred() == nullptr) PyErr_SetNone(PyExc_KeyboardInterrupt);
  } catch (const OptionError& error) {
    raise("OptionError", error);
  } catch (const Error& error) {
    raise("Error", error);
  }
}

}  // namespace

int side_of(std::size_t size) {
  if (size > std::numeric_limits<int>::max()) throw Error("the array is too long; give a part");
  return static_cast<int>(size);
}

nb::str to_text(std::string_view bytes) {
  return nb::steal<nb::str>(
      PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "surrogateescape"));
}

RunOptions interruptible(int threads) {
  using Clock = std::chrono::steady_clock;
  // Taking the GIL from a busy thread costs 5 ms, so it is done seldom.
  constexpr std::chrono::milliseconds kInterval(100);
  return {threads, [=, checked = Clock::now()](const Progress&) mutable {
            if (Clock::now() - checked < kInterval) return true;
            const nb::gil_scoped_acquire held;
            checked = Clock::now();
            return PyErr_CheckSignals() == 0;
          }};
}

}  // namespace hymm::python

NB_MODULE(_native, module) {
  using namespace hymm::python;
  nb::register_exception_translator(translate);
  module.attr("version") = to_text(hymm::version());
  bind_signals(module);
  bind_recognizer(module);
  bind_parts(module);
}
