#include "pitlog/validate/classroom.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glob.h>

#include <algorithm>
#include <map>
#include <set>

#include "pitlog/inputs/folders.h"
#include "pitlog/records/check/claims.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kGamesToJudge = 1000;  // of one group

std::set<fs::path> with_all_above(const std::vector<std::string>& paths) {
  std::set<fs::path> all;
  for (const std::string& path : paths) {
    fs::path each = in_full(path);
    while (all.insert(each).second) each = each.parent_path();
  }
  return all;
}

std::vector<fs::path> matches_of(const RequiredGames& required) {
  std::string pattern;
  for (const char c : required.base.string())
    pattern.append(std::string_view("*?[\\").find(c) == std::string_view::npos ? "" : "\\").append(1, c);
  glob_t found{};
  ::glob((fs::path(pattern) / required.glob).c_str(), 0, nullptr, &found);
  std::vector<fs::path> matches(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  return matches;
}

Diagnostic no_games_at(const fs::path& path, std::string message) {
  Diagnostic diagnostic = make_diagnostic(Code::no_games, std::move(message));
  diagnostic.path = path.lexically_proximate(fs::current_path());
  return diagnostic;
}

// How well one bug, or none, accounts for a group's games.
struct BugScore {
  std::uint64_t games = 0;
  std::uint64_t endings = 0;
  friend bool operator==(const BugScore&, const BugScore&) = default;
  friend bool operator<(const BugScore& a, const BugScore& b) {
    return std::pair(a.games, a.endings) < std::pair(b.games, b.endings);
  }
};

// Plays every game again as a program with each bug would. A bug must also suit the games that are valid.
class BugPoll {
 public:
  void add(const InputFile& file) {
    if (file.is_database || !fs::is_regular_file(file.path)) return;
    Log log(file.path, file.settings->read);
    Checker checker(log.context(), {.hints = false, .first = log.options().check.first});
    Record game;
    try {
      log.scan([&](RawRecord& record) {
        checker.check(record, game);  // which spells its boards out, and turns it round
        if (!record.failed() && (!record.plies.empty() || !record.boards.empty()))
          add_game(record, checker, log.context());
        return games_ < kGamesToJudge;
      });
    } catch (const NotALog&) {
      // It has no games to go by.
    }
  }

  // Empty unless some bug accounts for more of the games than the rules do.
  [[nodiscard]] std::string likeliest() {
    const std::uint64_t sound = scores_[""].games;
    BugScore best;
    for (const auto& [name, score] : scores_) best = std::max(best, score);
    if (best.games <= sound) return "";
    std::vector<std::string> names;
    for (const auto& [name, score] : scores_) {
      if (score == best) names.push_back(say(name));
    }
    return say("the program {0} (fits {1} of {2})", fmt::to_string(fmt::join(names, say("; or "))), best.games,
               count_of(games_, nouns::kGames));
  }

 private:
  void add_game(RawRecord& record, Checker& checker, Context& context) {
    const std::optional<Claims> claims = read_claims(record);
    const Referee* referee = claims ? checker.referee_of(record, *claims) : nullptr;
    if (referee == nullptr) return;
    ++games_;
    const Notation notation = record.notation.value_or(context.notation().value.value_or(Notation::pits));
    const std::vector<FittingBug> bugs = with_board(referee->start(), [&]<class B>(const B& start) {
      return GameOf<B>::bugs_that_fit(start, record, *claims, notation);
    });
    for (const FittingBug& bug : bugs) {
      ++scores_[bug.name].games;
      if (bug.ends_game) ++scores_[bug.name].endings;
    }
  }

  std::uint64_t games_ = 0;
  std::map<std::string_view, BugScore> scores_;
};

std::string likeliest_bug(const Inputs& inputs, const std::vector<FileTally>& tallies,
                          const std::vector<std::size_t>& members) {
  std::map<std::string, std::uint64_t> codes;
  for (const std::size_t file : members) {
    for (const auto& [code, count] : tallies[file].diagnostics) codes[code] += count;
  }
  if (codes.empty()) return "";
  BugPoll poll;
  for (const std::size_t file : members) poll.add(inputs.files[file]);
  if (std::string bug = poll.likeliest(); !bug.empty()) return bug;
  const auto commonest = std::ranges::max_element(codes, {}, [](const auto& entry) {
    return std::pair(code_named(entry.first).severity == Severity::error, entry.second);
  });
  const bool is_error = code_named(commonest->first).severity == Severity::error;
  return say("no usual bug fits; {0} {1}", count_of(commonest->second, is_error ? nouns::kErrors : nouns::kWarnings),
             commonest->first);
}

}  // namespace

std::vector<Diagnostic> missing_games(const Inputs& inputs, const std::vector<FileTally>& tallies) {
  std::vector<Diagnostic> missing;
  if (inputs.required_games.empty()) return missing;
  std::vector<std::string> with_games;
  std::set<fs::path> checked;
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    if (tallies[i].games > 0) with_games.push_back(inputs.files[i].path);
    checked.insert(in_full(inputs.files[i].path));
  }
  for (const std::string& path : inputs.folders) checked.insert(in_full(path));
  for (const std::string& path : inputs.skipped) checked.insert(in_full(path));
  const std::set<fs::path> holders = with_all_above(with_games);

  for (const RequiredGames& required : inputs.required_games) {
    const std::vector<fs::path> matches = matches_of(required);
    if (matches.empty())
      missing.push_back(no_games_at(required.base / required.glob,
                                    say("games are required here, but there is no such folder or file")));
    for (const fs::path& match : matches) {
      const bool is_first_mention = checked.erase(in_full(match)) != 0;
      if (is_first_mention && !holders.contains(in_full(match)) && match.filename() != kSettingsFile) {
        missing.push_back(no_games_at(in_full(match), say("this holds no game, and {0} must", quote(required.glob))));
      }
    }
  }
  return missing;
}

void add_marks(std::vector<LogGroup>& groups, const Connection& sql, const Filter& filter) {
  std::vector<std::string> players;
  players.reserve(groups.size());
  for (const LogGroup& group : groups) players.push_back(owner_of(group.path));
  std::vector<Marks> marks = marks_of(players, sql, filter);
  for (std::size_t i = 0; i < groups.size(); ++i) groups[i].marks = std::move(marks[i]);
}

std::vector<LogGroup> group_logs(const Inputs& inputs, const std::vector<FileTally>& tallies, bool by_folder) {
  std::map<std::string, std::vector<std::size_t>> members;
  const std::vector<std::string> folders = by_folder ? owners_folders(inputs) : std::vector<std::string>();
  for (const std::string& folder : folders) members.try_emplace(folder);
  for (std::size_t i = 0; i < inputs.files.size(); ++i) {
    const std::string& path = inputs.files[i].path;
    members[by_folder ? folder_of(path, folders) : path].push_back(i);
  }

  std::vector<LogGroup> groups;
  for (const auto& [name, files] : members) {
    LogGroup& group = groups.emplace_back(LogGroup{name, 0, 0, likeliest_bug(inputs, tallies, files)});
    for (const std::size_t file : files) {
      std::ranges::copy(tallies[file].first_faults, std::back_inserter(group.faults));
      group.games += tallies[file].games;
      group.valid += tallies[file].games - tallies[file].invalid;
    }
  }
  return groups;
}

}  // namespace pitlog
