#include "pitlog/render/stepper.h"

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include "pitlog/base/error.h"
#include "pitlog/base/unicode.h"

namespace pitlog {
namespace {

enum class Key { none, forward, back, first, last, quit };

// While it lives, keys come one at a time and the screen is the alternate one.
class Screen {
 public:
  explicit Screen(Output& out)
      : out_(out),
        keys_(::isatty(STDIN_FILENO) != 0 ? ::dup(STDIN_FILENO) : ::open("/dev/tty", O_RDONLY | O_CLOEXEC),
              "the terminal") {
    if (!out.is_terminal() || !keys_.is_open() || ::tcgetattr(keys_.descriptor(), &before_) != 0) {
      throw Error("--step needs a terminal; use --ply N to see one position");
    }
    termios raw = before_;
    raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    ::tcsetattr(keys_.descriptor(), TCSANOW, &raw);
    out.write("\x1b[?1049h");
  }
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen() {
    ::tcsetattr(keys_.descriptor(), TCSANOW, &before_);
    constexpr std::string_view kLeave = "\x1b[?1049l";
    [[maybe_unused]] const auto written = ::write(STDOUT_FILENO, kLeave.data(), kLeave.size());
  }

  void show(std::string_view text) {
    out_.print("\x1b[H\x1b[2J{}", text);
    out_.flush();
  }

  Key read_key() {
    char c = next();
    if (c != '\x1b')
      return c == ' ' || c == '\n' || c == 'l' ? Key::forward
             : c == 'h' || c == '\x7F'         ? Key::back
             : c == 'q' || c == '\x04'         ? Key::quit
                                               : Key::none;
    if (c = next(); c != '[' && c != 'O') return Key::quit;
    c = next();
    if (c == 'C' || c == 'B') return Key::forward;
    if (c == 'D' || c == 'A') return Key::back;
    return c == 'H' || c == '1' ? Key::first : c == 'F' || c == '4' ? Key::last : Key::none;
  }

 private:
  char next() {
    char c = 'q';
    keys_.read(&c, 1);
    return c;
  }

  Output& out_;
  File keys_;
  termios before_{};
};

}  // namespace

void step_through(const GameView& game, std::size_t ply, const Style& style, Output& out) {
  Screen screen(out);
  for (Key key = Key::none; key != Key::quit; key = screen.read_key()) {
    if (key == Key::forward && ply < game.plies()) ++ply;
    if (key == Key::back && ply > 0) --ply;
    if (key == Key::first || key == Key::last) ply = key == Key::first ? 0 : game.plies();
    screen.show(game.heading(style) + '\n' + game.frame(ply, style) + '\n' +
                (ply == game.plies() ? printable(game.ending(style.language)) : "") + '\n' +
                style.paint(style.say("ply {0} of {1}   ← back   → forward   Home   End   q quit", ply, game.plies()),
                            Colour::dim) +
                '\n');
  }
}

}  // namespace pitlog
