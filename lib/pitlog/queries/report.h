// A database's report: one page with all that it shows in it, within a budget that keeps it under 10 MB.
#pragma once

#include <string>
#include <vector>

#include "pitlog/stats/contents.h"
#include "pitlog/support/json_writer.h"
#include "pitlog/support/options.h"

namespace pitlog {

struct ReportOptions {
  Filter filter;
  std::vector<std::string> selection;  ///< the filter, in phrases
  std::string title;
  /// The ratings show their change since then: by default since the filter begins, or else in the last month of play.
  std::optional<Date> change_since = {};
  bool has_short_names = false;  ///< comments are then left out too

  /// For the last three.
  void add_options(Options& options);
};

/// `wanted`, or else the event of all the games, or else the name of the database.
std::string title_of_page(const std::string& wanted, const Contents& contents, const Connection& sql);

/// Adds the members of the page's Contents to an open object.
void write_contents(JsonWriter& json, const Contents& contents);

/// As HTML.
std::string make_report(const Connection& sql, const ReportOptions& options);

}  // namespace pitlog
