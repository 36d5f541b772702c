// An HTML page with no script, to print or to hand to someone.
#pragma once

#include <string>
#include <string_view>

namespace pitlog {

/// `body` is HTML, and follows the title. Its `main` is a grid of figures, and its `#answers` is a page of its own.
std::string html_sheet(std::string_view title, std::string_view body);

}  // namespace pitlog
