#include "pitlog/play/resuming.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "pitlog/records/match_tags.h"
#include "pitlog/store/header.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/digest.h"
#include "pitlog/support/error.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/unicode.h"
#include "pitlog/support/user_state.h"

namespace pitlog {
namespace {

namespace fs = std::filesystem;

bool names_player(const Tag& setting) {
  return setting.name == "south" || setting.name == "north" || setting.name == "player";
}

// With the folder, since the same words may run another program elsewhere.
std::string run_in_words(const PlayerSpec& bot) {
  std::string run = shell_word(fs::current_path().string());
  for (const std::string& word : bot.command) run += ' ' + shell_word(word);
  return run + '\n';
}

void note_run(const PlayerSpec& bot) {
  const std::string run = run_in_words(bot);
  try {
    user_state::write(user_state::name_for("bot", run), run);
  } catch (const Error& error) {
    notify(fmt::format("--resume will ask for the bots' commands again: {}", error.what()));
  }
}

bool was_run(const PlayerSpec& bot) {
  const std::string run = run_in_words(bot);
  return user_state::read(user_state::name_for("bot", run)) == run;
}

// As execvp would find it.
std::string program_named(const std::string& word) {
  const char* const folders = std::getenv("PATH");
  if (folders == nullptr || word.find('/') != std::string::npos) return word;
  for (const std::string_view folder : split(folders, ':')) {
    std::string path = fs::path(folder) / word;
    if (::access(path.c_str(), X_OK) == 0) return path;
  }
  return word;
}

// Of the program, and of each file among its arguments, such as a script or a net's weights.
std::string digest_of_bot(const PlayerSpec& bot) {
  std::vector<std::string> paths = bot.command;
  paths.at(0) = program_named(paths.at(0));
  Digest digest;
  std::string buffer(std::size_t{1} << 20, '\0');
  for (const std::string& path : paths) {
    std::error_code ignored;
    const bool is_readable = fs::is_regular_file(path, ignored) && ::access(path.c_str(), R_OK) == 0;
    if (!is_readable || is_side_file(path) || is_sqlite_file(path)) continue;
    const File file = File::open_to_read(path);
    while (const std::size_t got = file.read(buffer.data(), buffer.size())) {
      digest = digest.then(Digest::of({buffer.data(), got}));
    }
  }
  return digest.text();
}

std::string key_of_digest(std::size_t player) { return fmt::format("program-{}", player + 1); }

}  // namespace

std::string fingerprint_of(const PlayerSpec& player) {
  constexpr std::size_t kDigits = 8;
  return Digest::of(player.text + '\n' + (player.is_program() ? digest_of_bot(player) : "")).text().substr(0, kDigits);
}

void note_bots(const Plan& plan, std::vector<Tag>& settings) {
  for (std::size_t i = 0; i < plan.players.size(); ++i) {
    if (!plan.players[i].is_program()) continue;
    note_run(plan.players[i]);
    settings.push_back({key_of_digest(i), digest_of_bot(plan.players[i])});
  }
}

void admit_commands(const std::vector<Tag>& settings, const std::vector<Tag>& given) {
  for (const Tag& setting : given) {
    if (!names_player(setting) || std::ranges::count(settings, setting) == 0) {
      throw Error("--resume goes on with the stored players, rules and settings");
    }
  }
  std::string unknown;
  for (const Tag& setting : settings) {
    const PlayerSpec player = names_player(setting) ? PlayerSpec::parse(setting.value) : PlayerSpec();
    if (!player.is_program() || was_run(player)) continue;
    if (std::ranges::count(given, setting) > 0) {
      note_run(player);
    } else {
      unknown += fmt::format(" --{} {}", setting.name, shell_word(setting.value));
    }
  }
  if (unknown.empty()) return;
  throw Error(
      "that would run commands that you have not started in this folder. If you trust them, give them again: "
      "--resume" +
      unknown);
}

void refuse_changed_bots(const Plan& plan, const std::vector<Tag>& settings) {
  for (std::size_t i = 0; i < plan.players.size(); ++i) {
    const std::string_view noted = match_tags::value_of(settings, key_of_digest(i));
    if (noted.empty() || noted == digest_of_bot(plan.players[i])) continue;
    throw Error(
        fmt::format("the program of {} has changed since this began. Begin anew, or pass --pool to count both "
                    "versions as one player",
                    quote(plan.players[i].name)));
  }
}

}  // namespace pitlog
