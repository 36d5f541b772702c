#include "pitlog/records/codes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr Severity kError = Severity::error;
constexpr Severity kWarning = Severity::warning;

constexpr auto kCodes = std::to_array<CodeInfo>({
    {"syntax", kError, message("The text cannot be read as a game record."),
     message("Mend the marked place. If the format was mistaken, name it with --from.")},
    {"encoding", kError, message("The bytes are not text in the file's encoding, or compressed data is damaged."),
     message("Save the file as UTF-8, or name its encoding with --encoding.")},
    {"limit", kError, message("The record has too many bytes, plies or tags, or is nested too deeply."),
     message("Look for a lost line end or an unclosed bracket: the limits are far above any real game.")},
    {"missing-rules", kError, message("The record does not say which rules it was played by."),
     message("Add a Rules tag, or pass --rules. `pitlog rules detect` finds the rule sets that fit.")},
    {"bad-rules", kError, message("The rule set is not one that pitlog knows."), message("See `pitlog rules list`.")},
    {"bad-position", kError, message("The start position cannot be read, does not fit the rules, or is already over."),
     message("Compare it with the start that `pitlog rules show` prints.")},
    {"illegal-move", kError, message("The rules do not allow this move here. The rest of the game is not judged."),
     message("The slip is at this ply or before it. Check the rule set and the numbering of the pits too.")},
    {"wrong-side", kError, message("The record gives this ply to the side that is not to move."),
     message("A last seed in the mover's store earns another move. Only such plies are joined with '-'.")},
    {"move-after-end", kError, message("The game was over before this ply."),
     message("If the game goes on until the side to move has no seeds, its rules have end=mover.")},
    {"move-mismatch", kError,
     message("What is written of a move is not what it does: its last pit, its tuzdyk, or the seeds that it takes."),
     message("The slip is at this ply or before it. The message has the move as it would be written.")},
    {"result-mismatch", kError,
     message("The stated result differs from the replay, the score or the record's other result."),
     message("Correct the result. A game that was given up needs a Termination tag.")},
    {"score-mismatch", kError,
     message("The stated score is not the stores at the end of the replay, or does not add up to the seeds."),
     message("Write South's store first, after the last seeds are swept in.")},
    {"position-mismatch", kError, message("A board that the writing program logged differs from the replay."),
     message("The message lists the cells that differ, and names the bug if it is a common one.")},
    {"ambiguous-notation", kError,
     message("The moves fit more than one numbering of the pits, and give different games."),
     message("Name the numbering with --notation.")},
    {"ambiguous-date", kError, message("Nothing in the file shows whether the day or the month comes first."),
     message("Pass --date-order dmy or mdy, or write dates as 2026-03-14.")},
    {"unfinished-game", kError, message("The game has no result, and --require-finished asks for one."),
     message("Add the missing moves, or a result and a Termination tag.")},
    {"other-rules", kError, message("The game is not under the rules that --require-rules asks for."),
     message("Correct the Rules tag, or keep the game elsewhere.")},
    {"missing-tag", kError, message("The game lacks a tag that --require-tag asks for."), message("Add the tag.")},
    {"duplicate-game", kError,
     message("An earlier game has the same rules, tags and moves, and --no-duplicates forbids that."),
     message("Remove one, or tell them apart with a Round tag.")},
    {"result-unexplained", kWarning, message("The moves stop before the end, and nothing says why there is a result."),
     message("Add a Termination tag: resign, time, forfeit, agreement or adjudication.")},
    {"bad-date", kWarning,
     message("The date cannot be read. It is kept as text, and filters by date pass the game over."),
     message("Write it as 2026-03-14, with ?? for a part that is not known.")},
    {"move-number", kWarning, message("A turn number is not the number of that turn."),
     message("`pitlog validate --fix` renumbers.")},
    {"duplicate-tag", kWarning, message("A tag is given twice. The first value is used."), message("Remove one.")},
    {"score-unswept", kWarning, message("The score is the stores before the last seeds were swept in."),
     message("`pitlog validate --fix` writes the final score.")},
    {"notation-guessed", kWarning,
     message("The pits are not numbered from 1 on each side, and one other numbering fits."),
     message("Confirm it with --notation.")},
    {"encoding-guessed", kWarning,
     message("The file is not UTF-8, and was read in the Windows code page that its letters suggest."),
     message("Confirm it with --encoding, or save the file as UTF-8.")},
    {"no-games", kError, message("A folder or a file holds no game, and --require-games asks for one."),
     message("Add a log, or give the settings under which its files are read as logs.")},
    {"move-guessed", kWarning, message("The log has boards and no moves, and two moves lead to the same board."),
     message("Log the moves too.")},
    {"long-comment", kWarning, R"(A comment goes on past '\}', and may have swallowed moves.)",
     R"(Put a space between the '\' and the '}' if the comment ends there.)"},
    {"not-checked", kWarning, message("The record claims something that pitlog keeps, but could not check."),
     message("The message says what is missing.")},
});
static_assert(kCodes.size() == static_cast<std::size_t>(Code::not_checked) + 1);

}  // namespace

std::span<const CodeInfo> all_codes() { return kCodes; }

const CodeInfo& info_of(Code code) { return kCodes.at(static_cast<std::size_t>(code)); }

const CodeInfo& code_named(std::string_view name) {
  const CodeInfo& nearest = *std::min_element(kCodes.begin(), kCodes.end(), [&](const CodeInfo& a, const CodeInfo& b) {
    return edit_distance(a.name, name) < edit_distance(b.name, name);
  });
  if (nearest.name != name) {
    throw Error(say("there is no code {0}; did you mean {1}?", quote(name), nearest.name));
  }
  return nearest;
}

Diagnostic make_diagnostic(Code code, std::string message, std::uint64_t ply) {
  Diagnostic diagnostic;
  diagnostic.severity = info_of(code).severity;
  diagnostic.code = info_of(code).name;
  diagnostic.message = std::move(message);
  diagnostic.ply = ply;
  return diagnostic;
}

std::string Diagnostic::full_message() const {
  std::string text = message;
  for (const std::string& hint : hints) text.append("; ").append(hint);
  return text;
}

std::string place_of(const Diagnostic& diagnostic) {
  // In a CI log, a line that begins with "::" is a command.
  std::string path = (trim_unicode(diagnostic.path).starts_with("::") ? "./" : "") + diagnostic.path;
  if (!diagnostic.cell.empty()) return path + ':' + diagnostic.cell;
  return diagnostic.line == 0 ? path : fmt::format("{}:{}:{}", path, diagnostic.line, diagnostic.column);
}

std::string game_and_ply_of(const Diagnostic& diagnostic) {
  if (diagnostic.game == 0) return "";
  if (diagnostic.ply == 0) return say("game {0}", diagnostic.game);
  return say("game {0}, ply {1}", diagnostic.game, diagnostic.ply);
}

std::string told_in_full(const Diagnostic& diagnostic) {
  return diagnostic.game == 0 ? diagnostic.full_message()
                              : game_and_ply_of(diagnostic) + ": " + diagnostic.full_message();
}

std::string_view to_string(Severity severity) { return severity == kError ? "error" : "warning"; }

std::string to_string(const Diagnostic& diagnostic) {
  return printable(fmt::format("{}: {}: {} [{}]", place_of(diagnostic), to_string(diagnostic.severity),
                               told_in_full(diagnostic), diagnostic.code));
}

}  // namespace pitlog
