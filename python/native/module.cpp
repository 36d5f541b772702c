#include <exception>

#include "bindings.h"
#include "pitlog/support/error.h"
#include "pitlog/support/interrupt.h"
#include "worker.h"

PYBIND11_MODULE(_native, module) {
  using namespace pitlog::python;
  // It lives as long as the process: a destructor would run after Python has ended.
  static const py::handle error = py::exception<pitlog::Error>(module, "Error").release();
  error.attr("__module__") = "pitlog";
  // A RulesError is a std::invalid_argument, and so becomes a ValueError.
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const pitlog::Interrupted&) {
      PyErr_SetNone(PyExc_KeyboardInterrupt);
    } catch (const pitlog::Error& failure) {
      PyErr_SetObject(error.ptr(), text_for_python(failure.what()).ptr());
    }
  });
  send_notices_to_logging();
  bind_position(module);
  bind_reading(module);
  bind_database(module);
  bind_arrow_stream(module);
  bind_shards(module);
}
