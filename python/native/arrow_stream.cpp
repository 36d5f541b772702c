// Hands a Python iterator of batches to an engine, by Arrow's C stream interface.
#include <atomic>
#include <cerrno>
#include <memory>
#include <string>
#include <utility>

#include "bindings.h"
#include "tables.h"

namespace pitlog::python {
namespace {

// Its members are fixed by https://arrow.apache.org/docs/format/CStreamInterface.html.
struct ArrowArrayStream {
  int (*get_schema)(ArrowArrayStream*, ArrowSchema*);
  int (*get_next)(ArrowArrayStream*, ArrowArray*);
  const char* (*get_last_error)(ArrowArrayStream*);
  void (*release)(ArrowArrayStream*);
  void* private_data;
};

constexpr const char* kStreamCapsule = "arrow_array_stream";

// An engine's threads may read ahead while Python ends, and Python kills a thread that then asks for the GIL. So from
// `close` on, they are kept out.
class GateToPython {
 public:
  /// Calls `work` with the GIL, unless the gate is closed.
  template <class Work>
  void pass(Work work) {
    ++inside_;
    if (!is_closed_) {
      const py::gil_scoped_acquire held;
      work();
    }
    --inside_;
    inside_.notify_all();
  }

  /// Without the GIL.
  void close() {
    is_closed_ = true;
    for (int inside = inside_; inside > 0; inside = inside_) inside_.wait(inside);
  }

 private:
  std::atomic<int> inside_ = 0;
  std::atomic<bool> is_closed_ = false;
};

GateToPython gate_to_python;

// An engine calls from any thread, with the GIL or without, and no exception may reach it.
struct BatchSource {
  ArrowColumn layout;
  py::object batches;
  std::string error{};

  static BatchSource& of(ArrowArrayStream* stream) { return *static_cast<BatchSource*>(stream->private_data); }

  template <class Work>
  int status_of(Work work) noexcept {
    int status = ECANCELED;
    gate_to_python.pass([&] {
      try {
        work();
        status = 0;
      } catch (const std::exception& failure) {
        error = failure.what();
        status = EIO;
      }
    });
    return status;
  }
};

int give_schema(ArrowArrayStream* stream, ArrowSchema* schema) {
  BatchSource& source = BatchSource::of(stream);
  return source.status_of([&] { source.layout.export_schema(*schema); });
}

int give_batch(ArrowArrayStream* stream, ArrowArray* array) {
  BatchSource& source = BatchSource::of(stream);
  // An iterator that has raised would seem to have come to its end.
  if (!source.error.empty()) return EIO;
  return source.status_of([&] {
    *array = {};  // which marks the end
    const auto batch = py::reinterpret_steal<py::object>(PyIter_Next(source.batches.ptr()));
    if (PyErr_Occurred() != nullptr) throw py::error_already_set();
    if (batch) std::move(batch.cast<ArrowColumn&>()).export_array(*array);
  });
}

const char* give_error(ArrowArrayStream* stream) { return BatchSource::of(stream).error.c_str(); }

void release_stream(ArrowArrayStream* stream) {
  stream->release = nullptr;
  gate_to_python.pass([&] { delete &BatchSource::of(stream); });
}

void destroy_capsule(PyObject* capsule) {
  auto* stream = static_cast<ArrowArrayStream*>(PyCapsule_GetPointer(capsule, kStreamCapsule));
  if (stream->release != nullptr) stream->release(stream);  // no engine has taken it
  delete stream;
}

py::capsule stream_of(bool is_of_plies, py::object batches) {
  auto* source = new BatchSource{is_of_plies ? table_of_no_plies() : table_of_no_games(), std::move(batches)};
  auto* stream = new ArrowArrayStream{give_schema, give_batch, give_error, release_stream, source};
  return py::capsule(stream, kStreamCapsule, destroy_capsule);
}

}  // namespace

void bind_arrow_stream(py::module_& module) {
  const py::class_<ArrowColumn> batch(module, "Batch");
  module.def("arrow_stream", &stream_of);
  const py::cpp_function close_gate([] { gate_to_python.close(); }, py::call_guard<py::gil_scoped_release>());
  py::module_::import("atexit").attr("register")(close_gate);
}

}  // namespace pitlog::python
