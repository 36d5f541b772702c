// Gathers diagnostics for the page, which shows each in its place.
#pragma once

#include <vector>

#include "pitlog/records/log.h"
#include "pitlog/serve/request.h"
#include "pitlog/support/json_writer.h"

namespace pitlog::serve {

/// Keeps the first errors and the first warnings.
class Faults {
 public:
  /// It must not outlive this.
  Report report();
  /// Adds "faults" and "omitted" to an open object. The errors come first.
  void write(JsonWriter& json) const;

 private:
  std::vector<Diagnostic> errors_;
  std::vector<Diagnostic> warnings_;
  std::uint64_t omitted_ = 0;
};

/// For a form that has these.
Refused not_valid(const Faults& faults);
/// The same for one fault, in the field of that name.
Refused fault_in_field(const std::string& field, std::string message);

}  // namespace pitlog::serve
