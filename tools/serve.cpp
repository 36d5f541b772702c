// pitlog serve: the page in a browser, on the live database.
#include <filesystem>
#include <optional>

#include "common/options.h"
#include "pitlog/serve/links.h"
#include "pitlog/serve/server.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/unicode.h"

using namespace pitlog;
using namespace pitlog::serve;
using namespace pitlog::tools;

namespace {

constexpr int kLastPort = 65535;

struct Arguments {
  std::string path;
  std::optional<int> port;
  std::optional<std::string> listen;
  bool read_only = false;
  bool no_open = false;
  bool new_token = false;
  std::string title;
};

void add_parameters(Command& tool, Arguments& given) {
  tool.argument("DB", "The database, which is created if need be", given.path).required = false;
  add_language_option(tool);
  tool.number("--port", "0 for any (default: 8642, or any if that is taken)", 0, kLastPort, given.port);
  tool.text("--listen", "ADDRESS", "Let in others who have the link, at this address or at all", given.listen).implied =
      kEveryAddress;
  tool.flag("--read-only", "Allow no changes", given.read_only);
  tool.flag("--new-token", "Make a new link, so that the old one no longer works", given.new_token);
  tool.flag("--no-open", "Do not open the browser", given.no_open);
  tool.text("--title", "TEXT", "The page's heading (default: the games' event, or else the database's name)",
            given.title);
}

void create_database(const std::string& path) {
  Database database = Database::open_or_create(path);
  Database::Transaction(database).commit();
}

void announce(const Arguments& given, const std::vector<std::string>& links, bool is_new, Output& out) {
  for (const std::string& link : links) out.print("{}\n", link);
  if (given.listen) {
    out.write(draw_qr_code(links[0], out.wants_colour()));
    out.print("{}\n", given.read_only ? say("Whoever has this link can see the games.")
                                      : say("Whoever has this link can see and change the games."));
  }
  out.print("{}\n", is_new ? say("Serving {0}, which is new. Ctrl-C stops.", printable(given.path))
                           : say("Serving {0}. Ctrl-C stops.", printable(given.path)));
  out.flush();
  if (!given.no_open && !open_in_browser(links[0]))
    notify(say("open that address in a browser; pitlog cannot do it here"));
}

int serve_database(const Arguments& given, Output& out) {
  // --listen takes a name that follows it for its address.
  if (given.path.empty()) throw Error(say("name the database first, as in `pitlog serve family.db --listen`"));
  if (given.listen && given.listen->empty()) throw Error(say("--listen needs an address, or nothing after it"));
  const bool is_new = !given.read_only && given.path != "-" && !std::filesystem::exists(given.path);
  if (!is_new) Database::open_to_read(given.path);  // so that another file is refused now
  Site site{given.path, given.title};
  const Gate gate{given.listen.value_or("127.0.0.1"), token_for(given.path, given.read_only, given.new_token),
                  given.read_only};
  run_server(site, gate, given.port, [&](int port) {
    if (is_new) create_database(given.path);
    announce(given, links_to(gate, port), is_new, out);
  });
  return kDone;
}

}  // namespace

int main(int argc, char** argv) {
  Command tool{"serve",
               message("Explore a database in the browser, and record games there by touch"),
               {"pitlog serve family.db", "pitlog serve family.db --listen --lang ru",
                "pitlog serve bots.db --read-only --port 8000 --no-open"}};
  Arguments given;
  add_parameters(tool, given);
  tool.action = [&](Output& out) { return serve_database(given, out); };
  return run(tool, argc, argv);
}
