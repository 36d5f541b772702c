#include "pitlog/support/terminal.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

std::atomic<bool> bar_is_on_screen{false};

std::size_t terminal_width() {
  winsize size{};
  const bool is_known = ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1;
  return is_known ? size.ws_col : 80;
}

// "games.pgn [###       ] 30,000 games, 60,000/s, 0:01 left"
std::string describe(const ProgressReport& report) {
  const double seconds = report.elapsed.count();
  const auto rate = static_cast<std::uint64_t>(static_cast<double>(report.count) / seconds);
  std::string line = report.label.empty() ? "" : printable(report.label) + ' ';
  if (report.share >= 0) line += fmt::format("[{:<10}] ", std::string(static_cast<int>(report.share * 10), '#'));
  line += say("{0} {1}, {2}/s", with_commas(report.count), report.unit, with_commas(rate));
  if (report.share > 0) {
    const auto left = static_cast<long>(seconds * (1 - report.share) / report.share);
    line += say(", {0} left", fmt::format("{}:{:02}", left / 60, left % 60));
  }
  if (!report.note.empty()) line += "  " + printable(report.note);
  return line;
}

class TerminalListener final : public Listener {
 public:
  void show_progress(const ProgressReport& report) override {
    if (::isatty(STDERR_FILENO) == 0) return;
    std::string line = describe(report);
    // A line that wraps cannot be wiped.
    const std::size_t width = terminal_width();
    while (display_width(line) >= width || find_invalid_utf8(line) != std::string_view::npos) line.pop_back();
    bar_is_on_screen = true;
    std::fputs(("\r" + line + "\x1b[K").c_str(), stderr);
  }
  void clear_progress() override { wipe_progress_bar(); }
  void show_notice(std::string_view line) override { tell(printable(line) + '\n'); }
};

}  // namespace

Listener& terminal_listener() {
  static TerminalListener listener;
  return listener;
}

void tell(std::string_view text) {
  wipe_progress_bar();
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void wipe_progress_bar() {
  if (bar_is_on_screen.exchange(false)) std::fputs("\r\x1b[K", stderr);
}

bool wants_colour(int descriptor) {
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return ::isatty(descriptor) != 0 && (no_colour == nullptr || *no_colour == 0) &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace pitlog
