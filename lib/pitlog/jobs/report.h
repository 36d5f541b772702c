// Gathers what a database's report shows, within a budget that keeps the page under 10 MB.
#pragma once

#include "pitlog/render/web_page.h"

namespace pitlog {

WebPage make_report(const Connection& sql, const Filter& filter, Language language);

}  // namespace pitlog
