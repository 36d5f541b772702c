#include "pitlog/render/html_sheet.h"

#include <fmt/format.h>

#include "pitlog/render/markup.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::string_view kSheetStyle = R"(
body { max-width: 60rem; margin: 1rem auto; padding: 0 1rem; font: 15px/1.4 system-ui, sans-serif; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 19rem), 1fr)); gap: 1.2rem 1.5rem; }
figure { margin: 0; break-inside: avoid; }
small { color: #555; }
pre { padding: 0.5rem; overflow-x: auto; background: #f3f3f3; line-height: 1.15; }
th, td { padding: 0.15rem 0.6rem; text-align: left; }
.scroll { overflow-x: auto; }
#answers { margin-top: 80vh; break-before: page; }
@media print {
  #answers { margin-top: 0; }
  svg.board .wood, svg.board .hole { fill: #fff; stroke: #000; }
  svg.board .count, svg.board .label { fill: #000; }
  svg.board .seed { fill: #888; }
  svg.board .south .ball { fill: #000; }
  svg.board .north .ball { fill: #ddd; stroke: #000; stroke-width: 2; }
}
)";

}  // namespace

std::string html_sheet(std::string_view title, std::string_view body) {
  return fmt::format(R"(<!doctype html>
<html lang="{0}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{1}</title>
<style>{2}</style>
</head>
<body>
<h1>{1}</h1>
{3}</body>
</html>
)",
                     code_of(spoken_language()), markup_text(title), kSheetStyle, body);
}

}  // namespace pitlog
