#include "pitlog/store/subject.h"

#include "pitlog/store/names.h"

namespace pitlog {

Subject::Subject(const Connection& sql, const Filter& filter) {
  if (const std::optional<std::string> subject = filter.subject()) {
    id_ = player_id(sql, *subject);
    name_ = player_name(sql, *subject);
  }
}

}  // namespace pitlog
