// The parts of the module pitlog._native. Only Position is public as it is; python/pitlog wraps the rest.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "pitlog/records/detect/search.h"

namespace pitlog::python {

namespace py = pybind11;

void bind_position(py::module_& module);
void bind_reading(py::module_& module);
void bind_database(py::module_& module);
void bind_arrow_stream(py::module_& module);
void bind_shards(py::module_& module);

/// As a line of JSON.
void append_diagnostic(std::string& lines, const Diagnostic& diagnostic);

}  // namespace pitlog::python
