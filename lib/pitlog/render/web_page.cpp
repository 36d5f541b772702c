#include "pitlog/render/web_page.h"

#include <fmt/format.h>

#include "pitlog/render/markup.h"
#include "pitlog/render/web_games.h"
#include "pitlog/stats/mistake_kinds.h"

namespace pitlog {
namespace embedded {
std::string_view page_css();
std::string_view page_js();
}  // namespace embedded

namespace {

// Those that the script has, by their keys in the catalogue. esbuild writes each literal in double quotes.
void write_words(JsonWriter& json) {
  json.key("words").begin_object();
  for (const auto& [key, translation] : translations()) {
    const std::string_view english = key.substr(key.find('\4') + 1);
    if (embedded::page_js().find(fmt::format("\"{}\"", english)) != std::string_view::npos)
      json.field(key, translation);
  }
  json.end_object();
}

void write_mistake_kinds(JsonWriter& json) {
  json.key("mistake_kinds").begin_object();
  for (const std::string& kind : mistake_kinds_of_all_games()) json.field(kind, say(kind));
  json.end_object();
}

}  // namespace

std::string WebPage::html() const {
  std::string data;
  JsonWriter json(data);
  json.begin_object().field("title", title);
  write_words(json);
  write_web_catalogues(json.key("catalogues"));
  write_mistake_kinds(json);
  write_data(json);
  json.end_object();
  const std::string no_script = plain.empty() ? fmt::format("<p>{}</p>", say("This page needs JavaScript.")) : plain;
  return fmt::format(R"(<!doctype html>
<html lang="{0}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; connect-src 'self'; img-src data:; form-action 'none'">
<link rel="icon" href="data:,">
<title>{1}</title>
<style>{2}</style>
</head>
<body>
<noscript><h1>{1}</h1><section>{3}</section></noscript>
<script type="application/json" id="data">{4}</script>
<script type="module">{5}</script>
</body>
</html>
)",
                     code_of(spoken_language()), markup_text(title), embedded::page_css(), no_script,
                     safe_in_script(data), embedded::page_js());
}

std::string page_of_game(const GameView& game, std::size_t ply) {
  const Record& record = game.record();
  const auto write_data = [&](JsonWriter& json) {
    json.key("single").begin_object().field("ply", ply);
    write_web_game(json.key("game"), 0, game);
    write_web_picture(json.key("picture"), record.rules);
    json.end_object();
  };
  return WebPage{record.event.empty() ? record.rules.name() : record.event, write_data}.html();
}

}  // namespace pitlog
