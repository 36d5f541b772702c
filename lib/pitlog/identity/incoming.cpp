#include "pitlog/identity/incoming.h"

#include <algorithm>

#include "pitlog/solve/grades.h"

namespace pitlog {

void Outlines::add(const Outline& record, LastingId id) {
  if (id != 0) {
    ids.resize(size());
    ids.push_back(id);
  }
  records.push_back(record);
}

void Outlines::append(const Outlines& more) {
  for (const auto& [position, fingerprint] : more.other_readings)
    other_readings.push_back({size() + position, fingerprint});
  if (!more.ids.empty()) {
    ids.resize(size());
    ids.insert(ids.end(), more.ids.begin(), more.ids.end());
  }
  records.insert(records.end(), more.records.begin(), more.records.end());
}

void Outlines::keep_first(std::size_t count) {
  records.resize(count);
  ids.resize(std::min(ids.size(), count));
  std::erase_if(other_readings, [count](const OtherReading& reading) { return reading.position >= count; });
}

Digest Outliner::add(const Record& record, Outlines& outlines) {
  add_spellings(record, outlines);
  if (has_grades(record)) {
    const Record ungraded = without_grades(record);
    outlines.other_readings.push_back({outlines.size(), fingerprinter_.fingerprint(ungraded)});
    add_spellings(ungraded, outlines);
  }
  Digest whole;
  outlines.add(fingerprinter_.outline(record, &whole), record.pitlog_id);
  return whole;
}

void Outliner::add_spellings(const Record& record, Outlines& outlines) {
  std::span<const std::string> souths = aliases_.spellings_of(record.south);
  std::span<const std::string> norths = aliases_.spellings_of(record.north);
  if (souths.empty() && norths.empty()) return;
  if (souths.empty()) souths = {&record.south, 1};
  if (norths.empty()) norths = {&record.north, 1};
  respelled_ = record;
  for (const std::string& south : souths) {
    for (const std::string& north : norths) {
      if (south == record.south && north == record.north) continue;
      respelled_.south = south;
      respelled_.north = north;
      outlines.other_readings.push_back({outlines.size(), fingerprinter_.fingerprint(respelled_)});
    }
  }
}

void HeldLog::outline(const Aliases& aliases) {
  outlines = {};
  Outliner outliner(aliases);
  for (IncomingRecord& each : records) {
    each.position = outlines.size();
    outliner.add(each.record, outlines);
  }
}

void HeldLog::visit(std::span<const std::size_t> positions, const Visitor& visitor) {
  IncomingRecord copy;
  for (const std::size_t position : positions) {
    copy = records[position];
    visitor(copy);
  }
}

}  // namespace pitlog
