#include "pitlog/store/sealed_logs.h"

namespace pitlog {

SealFinder::SealFinder(const Connection& sql) {
  for (Statement row = sql.query("SELECT digest, source_id, records FROM sealed_log"); row.step();) {
    sources_.emplace(row.text(0), row.integer(1));
    lengths_.insert(static_cast<std::size_t>(row.integer(2)));
  }
}

void SealFinder::add(const Digest& record) {
  if (lengths_.empty() || records_ >= *lengths_.rbegin()) return;
  sequence_ = sequence_.then(record);
  ++records_;
  if (!lengths_.contains(records_)) return;
  if (const auto sealed = sources_.find(sequence_.text()); sealed != sources_.end())
    found_ = {sealed->second, records_};
}

void remove_seals(const Connection& sql, std::int64_t source) {
  sql.run("DELETE FROM sealed_log WHERE digest IN (SELECT digest FROM sealed_log WHERE source_id = ?)", source);
}

void copy_seals(const Connection& sql, std::int64_t source, const Connection& other, std::int64_t their_source) {
  Statement row = other.query("SELECT digest, records FROM sealed_log WHERE source_id = ?", their_source);
  while (row.step()) sql.run("INSERT OR IGNORE INTO sealed_log VALUES (?, ?, ?)", row.text(0), source, row.integer(1));
}

}  // namespace pitlog
