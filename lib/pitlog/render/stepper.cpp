#include "pitlog/render/stepper.h"

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include "pitlog/support/ascii.h"
#include "pitlog/support/error.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

enum class Key { none, forward, back, first, last, quit };

constexpr std::string_view kEnterAlternateScreen = "\x1b[?1049h";
constexpr std::string_view kLeaveAlternateScreen = "\x1b[?1049l";
constexpr std::string_view kClearScreen = "\x1b[H\x1b[2J";
constexpr char kEscape = '\x1b';
constexpr char kBackspace = '\x7F';
constexpr char kControlD = '\x04';

Key plain_key(char c) {
  if (c == ' ' || c == '\n' || c == 'l') return Key::forward;
  if (c == 'h' || c == kBackspace) return Key::back;
  if (c == 'q' || c == kControlD) return Key::quit;
  return Key::none;
}

// What follows "ESC [" or "ESC O": numbers, and a last character. Ctrl and an arrow give "1;5C", and Home "H" or "1~".
Key escaped_key(std::string_view numbers, char last) {
  if (last == 'C' || last == 'B') return Key::forward;  // right, down
  if (last == 'D' || last == 'A') return Key::back;     // left, up
  if (last == 'H' || (last == '~' && numbers == "1")) return Key::first;
  if (last == 'F' || (last == '~' && numbers == "4")) return Key::last;
  return Key::none;
}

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
    out.write(kEnterAlternateScreen);
  }
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen() {
    ::tcsetattr(keys_.descriptor(), TCSANOW, &before_);
    [[maybe_unused]] const auto written =
        ::write(STDOUT_FILENO, kLeaveAlternateScreen.data(), kLeaveAlternateScreen.size());
  }

  void show(std::string_view text) {
    out_.print("{}{}", kClearScreen, text);
    out_.flush();
  }

  Key read_key() {
    const char first = next();
    if (first != kEscape) return plain_key(first);
    const char second = next();
    if (second != '[' && second != 'O') return Key::quit;
    std::string numbers;
    char last = next();
    while (is_digit(last) || last == ';') {
      numbers += last;
      last = next();
    }
    return escaped_key(numbers, last);
  }

 private:
  char next() {
    char c = 'q';  // the end of the input quits
    keys_.read(&c, 1);
    return c;
  }

  Output& out_;
  File keys_;
  termios before_{};
};

std::string screen_at(const GameView& game, std::size_t ply, const Style& style) {
  const std::string ending = ply == game.plies() ? printable(game.ending()) : "";
  const std::string keys = say("ply {0} of {1}   ← back   → forward   Home   End   q quit", ply, game.plies());
  return game.heading(style) + '\n' + game.frame(ply, style) + '\n' + ending + '\n' + style.paint(keys, Colour::dim) +
         '\n';
}

}  // namespace

void step_through(const GameView& game, std::size_t ply, const Style& style, Output& out) {
  Screen screen(out);
  for (Key key = Key::none; key != Key::quit; key = screen.read_key()) {
    if (key == Key::forward && ply < game.plies()) ++ply;
    if (key == Key::back && ply > 0) --ply;
    if (key == Key::first) ply = 0;
    if (key == Key::last) ply = game.plies();
    screen.show(screen_at(game, ply, style));
  }
}

}  // namespace pitlog
