#include "pitlog/records/formats/json_roles.h"

#include <algorithm>
#include <tuple>

#include "pitlog/records/check/claims.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/records/formats/lists.h"
#include "pitlog/records/formats/move_words.h"
#include "pitlog/records/formats/movetext.h"
#include "pitlog/records/formats/notes_json.h"
#include "pitlog/records/read_options.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kMostCachedKeys = 256;
constexpr std::string_view kNoMoves = message("the path for the moves leads to none here");

// With a game an object, a position is where the game starts, and "game" may name its rules.
KnownName in_whole_game(KnownName name) {
  if (name.role == Role::board) return {Role::field, Field::position, name.rank};
  if (name.role == Role::game) return {Role::field, Field::rules, SIZE_MAX};
  return name;
}

bool is_same_role(const KnownName& a, const KnownName& b) {
  return a.role == b.role && (a.role != Role::field || a.field == b.field);
}

// Python writes a key that is not ASCII with escapes, so only the others are looked for.
bool mentions(std::string_view head, const JsonPath& path) {
  const auto has_key = [head](const std::string& key) {
    return ascii_prefix(key) < key.size() || contains(head, '"' + key + '"');
  };
  return has_key(path.text()) || std::ranges::all_of(path.keys(), has_key);
}

bool is_string(const Span& value) { return value.end - value.at > value.text.size(); }
bool is_scalar(const Span& value) {
  return is_string(value) || !(value.text.starts_with('{') || value.text.starts_with('['));
}

void read_moves_value(const Span& value, RawRecord& record) {
  if (is_string(value)) {
    read_moves_or_list(value.text, value.at + 1, record);
  } else if (!read_move_list(value, record)) {
    record.fail(Code::syntax, value.at,
                say("this is no list of moves; reach into a list of objects with a path such as history[].pit"));
  }
}

// Items with no move may open or close a history, such as one with the first board. They count as no ply.
void read_spread_moves(const std::vector<Span>& moves, std::vector<std::size_t>& plies_after, RawRecord& record) {
  for (const Span& value : moves) {
    const Span move = plain_value(value, record);
    if (const auto ply = parse_ply(move.text)) {
      record.add_ply(*ply, move.at);
    } else if (!move.text.empty()) {
      record.fail(Code::syntax, move.at, say("{0} is not a move", quote(move.text)), record.plies.size() + 1);
    }
    plies_after.push_back(record.plies.size());
  }
  if (record.plies.empty() && !moves.empty()) record.fail(Code::syntax, moves[0].at, say(kNoMoves));
}

// `plies_after` has a count for each item if the moves came from the same list.
void read_each_ply(Role role, const std::vector<Span>& values, const std::vector<std::size_t>& plies_after,
                   RawRecord& record) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Span value = plain_value(values[i], record);
    const std::size_t ply = plies_after.size() == values.size() ? plies_after[i] : i + 1;
    if (value.text.empty()) continue;
    if (role == Role::boards) record.add_board(ply, value);
    if (role == Role::comments) record.add_note(ply, value.text, false, value.at);
  }
}

void read_one_value(const KnownName& role, const Span& value, RawRecord& record) {
  if (value.text.empty()) return;
  if (role.role == Role::field) record.set(role.field, value);
  if (role.role == Role::moves) read_moves_value(value, record);
  const bool is_unread = (role.role == Role::boards && !read_board_list(value, record) && value.text != "[]") ||
                         (role.role == Role::annotations && !read_notes(value, true, record));
  if (is_unread) record.fail(Code::syntax, value.at, say("{0} is not what --column says it is", quote(value.text)));
  if (role.role == Role::comments && !read_notes(value, false, record)) record.add_note(0, value.text, false, value.at);
}

// The values as one list, as for a score that is `players[].store`.
Span as_list(const std::vector<Span>& values, RawRecord& record) {
  std::string list;
  for (const Span& value : values) list.append(list.empty() ? "[" : ",").append(value.text);
  return {record.keep(list + ']'), values.front().at, values.back().end};
}

}  // namespace

JsonRoles::JsonRoles(std::string_view head, const ReadOptions& options) : options_(options) {
  check_roles(options.columns);
  for (const auto& [role, text] : options.columns) {
    if (role == "game") continue;  // it says where the games are
    const JsonPath path(text);
    const bool is_found = text.empty() || mentions(head, path);
    if (!is_found) remark_ = say("no object near the top has {0} for --column {1}", quote(text), role);
    paths_.push_back({in_whole_game(*known_name(role)), path, is_found});
  }
  // The moves come first, since boards and comments are counted by them.
  std::stable_partition(paths_.begin(), paths_.end(), [](const Path& path) { return path.role.role == Role::moves; });
}

bool JsonRoles::is_given(const KnownName& role) const {
  return std::ranges::any_of(
      paths_, [&](const Path& path) { return path.replaces_usual_key && is_same_role(path.role, role); });
}

bool JsonRoles::holds_back(std::string_view key) const {
  if (std::ranges::any_of(paths_, [key](const Path& path) { return path.path.begins_with(key); })) return true;
  if (const auto field = field_named(key)) return is_given({Role::field, *field, 1});
  if (equals_lower(key, "moves")) return is_given({Role::moves, {}, 1});
  return equals_lower(key, "positions") && is_given({Role::boards, {}, 1});
}

bool JsonRoles::read_paths(const std::vector<JsonMember>& held, RawRecord& record) const {
  bool has_moves = false;
  std::vector<std::size_t> plies_after;
  for (const auto& [role, path, replaces_usual_key] : paths_) {
    const std::vector<Span> values = path.select(held);
    const bool is_there =
        std::ranges::any_of(held, [&path = path](const JsonMember& member) { return path.begins_with(member.key); });
    if (role.role == Role::moves) has_moves = is_there;
    if (values.empty()) continue;
    const bool leads_nowhere = !path.spreads() && path.keys().size() > 1 && values[0].text == "null";
    if (role.role == Role::moves && leads_nowhere) record.fail(Code::syntax, values[0].at, say(kNoMoves));
    if (!path.spreads()) {
      read_one_value(role, plain_value(values[0], record), record);
    } else if (role.role == Role::moves) {
      read_spread_moves(values, plies_after, record);
    } else if (role.role == Role::field) {
      record.set(role.field, as_list(values, record));
    } else {
      read_each_ply(role.role, values, plies_after, record);
    }
  }

  // A member that gave only a part of itself is kept, unless it is the long list of the plies.
  for (const JsonMember& member : held) {
    const bool is_used_up = std::ranges::any_of(paths_, [&](const Path& path) {
      const bool is_of_plies = path.role.role == Role::moves || path.role.role == Role::boards;
      return path.path.text() == member.key || (is_of_plies && path.path.begins_with(member.key));
    });
    const Span value = plain_value(member.value, record);
    if (!is_used_up && !value.text.empty()) record.set_tag(record.keep(tag_name_for(member.key)), value);
  }
  return has_moves;
}

std::optional<KnownName> JsonRoles::synonym(std::string_view key) {
  if (const auto cached = synonyms_.find(key); cached != synonyms_.end()) return cached->second;
  std::optional<KnownName> name = known_name(key);
  if (name) name = in_whole_game(*name);
  const bool can_be_adopted =
      name && (name->role == Role::field || name->role == Role::moves || name->role == Role::boards);
  // A lone "board" is as often the last one as the first.
  if (!can_be_adopted || is_given(*name) || equals_lower(key, "board")) name.reset();
  if (synonyms_.size() < kMostCachedKeys) synonyms_.emplace(key, name);
  return name;
}

bool JsonRoles::adopt_synonyms(RawRecord& record, bool has_moves) {
  struct Candidate {
    KnownName role;
    RawTag tag;
  };
  std::vector<Candidate> candidates;
  for (const RawTag& tag : record.tags) {
    const std::optional<KnownName> role = tag.is_literal ? std::nullopt : synonym(tag.name);
    if (role) candidates.push_back({*role, tag});
  }
  // In the order of Field, the names come before a result that may be one of them.
  std::ranges::stable_sort(candidates, {},
                           [](const Candidate& each) { return std::tuple(each.role.field, each.role.rank); });
  for (const Candidate& candidate : candidates) {
    const bool is_moves = candidate.role.role == Role::moves;
    if ((is_moves && has_moves) || !adopt(candidate.role, candidate.tag, record)) continue;
    has_moves = has_moves || is_moves;
    std::erase_if(record.tags, [&](const RawTag& tag) { return tag.name == candidate.tag.name; });
  }
  return has_moves;
}

bool JsonRoles::adopt(const KnownName& role, const RawTag& tag, RawRecord& record) const {
  if (role.role == Role::boards) return record.boards.empty() && read_board_list(tag.value, record);
  if (role.role == Role::moves) {
    read_moves_value(tag.value, record);
    return true;
  }
  if (!record[role.field].text.empty() || !suits(role.field, tag, record)) return false;
  record[role.field] = tag.value;
  return true;
}

bool JsonRoles::suits(Field field, const RawTag& tag, RawRecord& record) const {
  const std::string_view text = trim_unicode(tag.value.text);
  if (field == Field::rules) return options_.takes_for_rules(text);
  if (field == Field::position) return looks_like_board(text);
  // "played": 45000 is no spreadsheet's count of days.
  if (field == Field::date) return parse_date(text).readable() && !(text.size() == 5 && parse_count(text));
  if (field == Field::south || field == Field::north) return is_string(tag.value);
  if (field != Field::result && field != Field::score) return is_scalar(tag.value);

  const bool is_readable = field == Field::score
                               ? parse_score(text).has_value()
                               : options_.results.meaning_of(text) || result_from(text, record) || parse_forfeit(text);
  if (is_readable || text.empty()) return is_readable;
  record.warn(
      Code::not_checked, tag.value.at,
      say("{0} is kept as a tag and not checked, since {1} is no {2}", quote(tag.name), quote(text),
          field == Field::score ? say_as("of a game", "score") : say("result; give the log's words with --results")));
  return false;
}

}  // namespace pitlog
