// The front command: `pitlog NAME ...` runs `pitlog-NAME ...`. It links nothing, so that it starts at once.
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>

namespace {

constexpr int kCouldNotRun = 2;

bool equals(const char* text, const char* word) { return std::strcmp(text, word) == 0; }

int print(const char* text) {
  if (std::fputs(text, stdout) >= 0 && std::fflush(stdout) == 0) return 0;
  std::perror("pitlog: cannot write to standard output");
  return kCouldNotRun;
}

// Returns only on failure. Our own folder comes before PATH, so that the tools of two versions are never mixed.
void run_tool(const char* command, char** arguments) {
  constexpr int kRoomForName = 128;  // "/pitlog-" and at most 100 bytes of the command
  std::array<char, PATH_MAX> folder{};
  std::array<char, PATH_MAX + kRoomForName> path{};
  const bool known = ::readlink("/proc/self/exe", folder.data(), folder.size() - 1) > 0;
  char* const slash = known ? std::strrchr(folder.data(), '/') : nullptr;
  if (slash != nullptr) *slash = 0;
  std::snprintf(path.data(), path.size(), "%s/pitlog-%.100s", folder.data(), command);
  arguments[0] = std::strrchr(path.data(), '/') + 1;
  if (slash != nullptr) ::execv(path.data(), arguments);
  ::execvp(arguments[0], arguments);
}

}  // namespace

int main(int argc, char** argv) {
  std::array<char, sizeof "--help"> help{"--help"};
  std::array<char*, 3> own_words{nullptr, nullptr, nullptr};
  char** words = argc < 2 ? own_words.data() : argv + 1;
  const char* command = argc < 2 || equals(argv[1], "--help") || equals(argv[1], "-h") ? "help" : argv[1];
  if (equals(command, "--version")) return print("pitlog " PITLOG_VERSION "\n");
  // `pitlog help NAME` runs `pitlog-NAME --help`.
  if (equals(command, "help") && argc > 2 && argv[2][0] != '-') {
    command = argv[2];
    own_words[1] = help.data();
    words = own_words.data();
  }
  const bool plain = std::strspn(command, "abcdefghijklmnopqrstuvwxyz0123456789-") == std::strlen(command);
  if (plain) run_tool(command, words);
  if (plain && errno != ENOENT) {
    std::fprintf(stderr, "pitlog: cannot run pitlog-%s: %s\n", command, std::strerror(errno));
  } else {
    std::fprintf(stderr, "pitlog: there is no command %s; `pitlog help` lists them\n",
                 plain ? command : "of that name");
  }
  return kCouldNotRun;
}
