// The filters, as the options of a command, a route and Python, and as the fields of the page.
#pragma once

#include <string>
#include <vector>

#include "pitlog/store/filter.h"
#include "pitlog/support/json_writer.h"
#include "pitlog/support/options.h"

namespace pitlog {

/// `phrases` gets one for each filter that is used, for the readers of a report.
void add_filters(Options& options, Filter& filter, std::vector<std::string>* phrases = nullptr);

/// The member "filters" of the page's data.
void write_filter_fields(JsonWriter& json);

/// From NAME=VALUE. Throws Error.
Tag parse_tag(const std::string& text);

/// A day, a month or a year. Throws Error.
Date parse_date_limit(const std::string& text);

}  // namespace pitlog
