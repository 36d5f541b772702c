#include "pitlog/records/prose/prose_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <vector>

#include "pitlog/records/formats/csv_header.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/records/formats/move_words.h"
#include "pitlog/records/formats/movetext.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

struct Pattern {
  std::string name;
  KnownName role;
  std::unique_ptr<const RE2> regex;
};

struct Match {
  const Pattern* pattern;
  Span value;
};

// RE2's \w knows only ASCII, and would take "ller" for Müller.
std::string with_letters_of_any_alphabet(const std::string& pattern) {
  // An escape, a quotation, a named class such as [:alpha:], or a bracket.
  static const RE2 sign(R"(((?s).*?)(\\Q.*?\\E|\\.|\[:\^?[a-z]+:\]|\[\^?\]?|\]))");
  const std::string letters = R"(\pL\pM\pN_)";
  std::string widened;
  bool is_in_class = false;
  re2::StringPiece rest(pattern);
  for (std::string before, found; RE2::Consume(&rest, sign, &before, &found);) {
    if (found[0] == '[' && !found.starts_with("[:")) is_in_class = true;
    if (found == "]") is_in_class = false;
    if (found == R"(\w)") found = is_in_class ? letters : '[' + letters + ']';
    if (found == R"(\W)" && !is_in_class) found = "[^" + letters + ']';
    widened += before + found;
  }
  return widened.append(rest.data(), rest.size());
}

std::unique_ptr<const RE2> compiled(const std::string& text) {
  auto regex = std::make_unique<const RE2>(with_letters_of_any_alphabet(text), RE2::Quiet);
  if (!regex->ok()) throw Error(say("{0} is no regular expression of RE2: {1}", quote(text), regex->error()));
  return regex;
}

bool is_score(const Pattern& pattern) { return pattern.role.role == Role::field && pattern.role.field == Field::score; }

// What the groups of a match took, joined if there are several; or with no group, the whole match.
Span value_of_match(const Pattern& pattern, std::span<const re2::StringPiece> groups, const char* piece,
                    RawRecord& record) {
  std::vector<std::string_view> taken;
  for (const re2::StringPiece& group : groups.subspan(groups.size() > 1 ? 1 : 0)) {
    if (!group.empty()) taken.emplace_back(group.data(), group.size());
  }
  if (taken.empty()) return {};
  Span value{taken[0], static_cast<Offset>(taken[0].data() - piece),
             static_cast<Offset>(taken.back().data() - piece + taken.back().size())};
  if (taken.size() > 1) value.text = record.keep(fmt::format("{}", fmt::join(taken, is_score(pattern) ? "-" : " ")));
  value.text = trim_unicode(value.text);
  return value;
}

class ProseReader final : public Reader {
 public:
  explicit ProseReader(const ReadOptions& options) {
    for (const auto& [name, regex] : options.patterns) {
      const KnownName role = known_name(name).value_or(KnownName{Role::tag, {}, 0});
      if (role.role == Role::game) {
        game_ = compiled(regex);
      } else {
        patterns_.push_back({name, role, compiled(regex)});
      }
    }
    if (patterns_.empty())
      throw NotALog(say("prose needs a pattern for its moves, such as --pattern 'move=pit (\\d+)'"));
  }

  std::size_t cut(std::string_view text) override {
    for (std::size_t at = line_start(text, text.size()); game_ && at > 0;) {
      at = line_start(text, at - 1);
      if (starts_game(text, at)) return at;
    }
    return 0;
  }

  bool next(RawRecord& record) override {
    while (at_ < text_.size()) {
      const bool has_heading = starts_game(text_, at_);
      record.reset(at_);
      std::size_t lines = 0;
      do {
        read_line(record);
        if (!line_at(text_, at_).empty()) ++lines;
        at_ = next_line(text_, at_);
      } while (at_ < text_.size() && !starts_game(text_, at_));
      record.end = static_cast<Offset>(at_);

      // What comes before the first game is a game only if it has moves. A heading by itself may be a mere rule of
      // dashes.
      if (record.failed() || !record.plies.empty() || (record.tells_of_a_game() && (has_heading || !game_)))
        return true;
      if (has_heading && lines > 1) {
        record.fail(Code::syntax, record.begin, say("no line of this game has a move that --pattern finds"));
        return true;
      }
    }
    return false;
  }

 private:
  // Without its line end, so that `$` matches however the file was saved.
  static re2::StringPiece line_of(std::string_view text, std::size_t at) {
    std::string_view line = text.substr(at, line_end(text, at) - at);
    if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    while (!line.empty() && is_space(line.back())) line.remove_suffix(1);
    return {line.data(), line.size()};
  }

  [[nodiscard]] bool starts_game(std::string_view text, std::size_t at) const {
    return game_ && RE2::PartialMatch(line_of(text, at), *game_);
  }

  // A line may tell of several things, which are taken in its order.
  void read_line(RawRecord& record) {
    const re2::StringPiece line = line_of(text_, at_);
    matches_.clear();
    for (const Pattern& pattern : patterns_) {
      groups_.resize(1 + pattern.regex->NumberOfCapturingGroups());
      std::size_t from = 0;
      while (from < line.size() && !record.failed() &&
             pattern.regex->Match(line, from, line.size(), RE2::UNANCHORED, groups_.data(),
                                  static_cast<int>(groups_.size()))) {
        const Span value = value_of_match(pattern, groups_, text_.data(), record);
        if (!value.text.empty()) matches_.push_back({&pattern, value});
        from = std::max<std::size_t>(from + 1, groups_[0].data() - line.data() + groups_[0].size());
      }
    }
    std::ranges::stable_sort(matches_, {}, [](const Match& match) { return match.value.at; });
    const std::size_t plies_before = record.plies.size();
    for (const Match& match : matches_) read_match(*match.pattern, match.value, record);
    for (const Match& match : matches_) {
      const auto side = match.pattern->role.role == Role::side ? parse_side(match.value.text) : std::nullopt;
      if (side && record.plies.size() > plies_before) record.plies[plies_before].claims = RawPly::claim_for(*side);
    }
  }

  static void read_match(const Pattern& pattern, const Span& value, RawRecord& record) {
    const Role role = pattern.role.role;
    if (role == Role::move) {
      read_lone_move(value, message("put the pattern's parentheses around the move alone"), record);
    } else if (role == Role::moves) {
      read_moves_or_list(value.text, value.at, record);
    } else if (role == Role::board || role == Role::boards) {
      record.add_board(record.plies.size(), value);
    } else if (role == Role::comments) {
      record.add_note(record.plies.size(), value.text, false, value.at);
    } else if (role == Role::field) {
      // Programs print the score so far, so the last one counts.
      if (is_score(pattern)) record[Field::score] = {};
      if (record[pattern.role.field].text != value.text) record.set(pattern.role.field, value);
    } else if (role != Role::side && !record.has_tag(pattern.name)) {
      record.set_tag(pattern.name, value);
    }
  }

  std::unique_ptr<const RE2> game_;  // null if the whole file is one game
  std::vector<Pattern> patterns_;
  // Kept between lines for their memory only.
  std::vector<re2::StringPiece> groups_;
  std::vector<Match> matches_;
};

}  // namespace

void check_pattern(const std::string& regex) { compiled(regex); }

std::unique_ptr<Reader> make_prose_reader(const ReadOptions& options) { return std::make_unique<ProseReader>(options); }

}  // namespace pitlog
