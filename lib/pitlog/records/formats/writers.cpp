#include "pitlog/records/formats/writers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "pitlog/games/sowing_fen.h"
#include "pitlog/records/date.h"
#include "pitlog/records/formats/notes_json.h"
#include "pitlog/records/formats/pgn_tags.h"
#include "pitlog/records/rule_set_names.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/error.h"
#include "pitlog/support/json_writer.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::size_t kLineWidth = 79;

const std::string& name_of(const RuleSet& rules) {
  thread_local RuleSetNames names;
  return names.of(rules);
}

// As `ply_text`. Nearly every ply of a large export is one digit.
void append_ply(std::string& out, const Record& record, std::size_t index, Notation notation) {
  const int code = record.plies[index].move.code();
  if (notation == Notation::pits && code <= 9) {
    out += static_cast<char>('0' + code);
  } else {
    out += ply_text(record, index, notation);
  }
}

// Appends a record's plies, which must be asked for in their order.
class PlyWriter {
 public:
  /// With no notation, in the game's own style.
  PlyWriter(const Record& record, std::optional<Notation> notation)
      : record_(record), notation_(notation.value_or(Notation::pits)) {
    if (!notation && facts_of(record.rules).style != MoveStyle::pit) position_ = record.start();
  }

  void append(std::string& out, std::size_t index) {
    if (position_) {
      out += play_and_write(*position_, record_.plies[index].move);
    } else {
      append_ply(out, record_, index, notation_);
    }
  }
  void append_all(std::string& out) {
    for (std::size_t i = 0; i < record_.plies.size(); ++i) {
      if (i > 0) out += ' ';
      append(out, i);
    }
  }

 private:
  const Record& record_;
  Notation notation_;
  std::optional<Position> position_;  // only where the text depends on it
};

void append_escaped(std::string& out, std::string_view text, std::string_view special, bool keep_lines) {
  for (const char c : text) {
    if ((is_control(c) && (c != '\n' || !keep_lines)) || c == '\x7F') {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
      continue;
    }
    if (std::ranges::count(special, c) > 0) out += '\\';
    out += c;
  }
}

void append_tag(std::string& out, std::string_view name, std::string_view value) {
  const auto needs_quotes = [](char c) { return is_control(c) || c == ' ' || c == '"' || c == '[' || c == ']'; };
  const bool bare = !name.empty() && trim_unicode(name) == name && std::none_of(name.begin(), name.end(), needs_quotes);
  out += '[';
  out += bare ? name : std::string_view(pgn_string(name));
  out += " \"";
  if (means_unknown(name, value)) {
    out += fmt::format("\\u{:04x}", static_cast<int>(value[0]));
  } else {
    append_escaped(out, value, "\"\\", false);
  }
  out += "\"]\n";
}

// Fills lines with words.
class Paragraph {
 public:
  explicit Paragraph(std::string& out) : out_(out), line_start_(out.size()) {}

  void add(std::string_view word) {
    if (out_.size() > line_start_ && out_.size() - line_start_ + 1 + word.size() > kLineWidth) {
      out_ += '\n';
      line_start_ = out_.size();
    } else if (out_.size() > line_start_) {
      out_ += ' ';
    }
    out_ += word;
  }

 private:
  std::string& out_;
  std::size_t line_start_;
};

// A reader takes comments only up to a limit, and joins those of one ply with a space. So a long one is split at a
// space between two words.
std::size_t length_of_one_comment(std::string_view text) {
  constexpr std::size_t kLongEnough = limits::kQuotedBytes / 8;  // an escape makes six bytes of one
  for (std::size_t at = text.find(' ', kLongEnough); at < text.size() - 1; at = text.find(' ', at + 1)) {
    if (!is_space(text[at - 1]) && !is_space(text[at + 1])) return at;
  }
  return text.size();
}

// Ends `word`, the plies that are not in the paragraph yet, with a note. Marks such as "!?" are written against it.
void add_note(Paragraph& paragraph, std::string& word, const Note& note) {
  const bool attaches = note.annotation.starts_with('!') || note.annotation.starts_with('?');
  if (attaches) word += note.annotation;
  if (!word.empty()) paragraph.add(word);
  if (!attaches && !note.annotation.empty()) paragraph.add(note.annotation);
  for (std::string_view rest = note.comment; !rest.empty();) {
    const std::size_t length = length_of_one_comment(rest);
    word = "{";
    append_escaped(word, rest.substr(0, length), "{}\\", true);
    paragraph.add(word + '}');
    rest.remove_prefix(std::min(length + 1, rest.size()));
  }
  word.clear();
}

void append_movetext(std::string& out, const Record& record, std::optional<Notation> notation) {
  const bool joins = facts_of(record.rules).moves == MoveKind::sowing && !(notation && counts_from_zero(*notation));
  PlyWriter plies(record, notation);
  Paragraph paragraph(out);
  std::string word;
  auto note = record.notes.begin();
  int turn = 0;
  for (std::size_t i = 0; i <= record.plies.size(); ++i) {
    if (note != record.notes.end() && note->ply == static_cast<int>(i)) {
      add_note(paragraph, word, *note);
      ++note;
    }
    if (i == record.plies.size()) break;
    const Side side = record.plies[i].side;
    const bool again = i > 0 && record.plies[i - 1].side == side;
    if (again && joins && !word.empty()) {
      word += '-';
    } else {
      if (!word.empty()) paragraph.add(word);
      const bool numbered = i == 0 || (side == Side::south && !again);
      word.clear();
      if (numbered) {
        ++turn;
        const fmt::format_int number(turn);
        word.append(number.data(), number.size()).append(side == Side::south ? ". " : "... ");
      }
    }
    plies.append(word, i);
  }
  if (!word.empty()) paragraph.add(word);
  paragraph.add(to_string(record.result));
}

}  // namespace

std::string ply_text(const Record& record, std::size_t index, Notation notation) {
  const Ply ply = record.plies[index];
  return Token::of(ply.move, ply.side, notation, record.rules.pits()).text();
}

void append_plies(std::string& out, const Record& record, Notation notation) {
  PlyWriter(record, notation).append_all(out);
}

std::string pgn_string(std::string_view text) {
  std::string quoted = "\"";
  append_escaped(quoted, text, "\"\\", false);
  return quoted + '"';
}

void write_pgn(std::string& out, const Record& record, std::optional<Notation> notation, SideTags sides) {
  const MoveStyle style = notation ? MoveStyle::pit : facts_of(record.rules).style;
  if (style == MoveStyle::landing) sides = SideTags::white_black;
  const auto known = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) append_tag(out, name, value);
  };
  known("Rules", name_of(record.rules));
  // With no Position, a tag FEN would be read as one.
  const bool has_fen = std::ranges::any_of(record.tags, [](const Tag& tag) { return equals_lower(tag.name, "fen"); });
  if (record.set_up && !has_fen && style == MoveStyle::letter) {
    append_tag(out, "FEN", ogn_fen(record.set_up->text()));
  } else if (record.set_up || has_fen) {
    append_tag(out, "Position", record.set_up ? record.set_up->text() : "");
  }
  known("Event", record.event);
  known("Round", record.round);
  known("Date", to_string(record.date, '.'));
  known(sides == SideTags::white_black ? "White" : "South", record.south);
  known(sides == SideTags::white_black ? "Black" : "North", record.north);
  known("Result", to_string(record.result));
  known("Score", record.score ? to_string(*record.score) : "");
  known("Termination", record.termination);
  for (const Tag& tag : record.tags) append_tag(out, tag.name, tag.value);
  known(kLastingIdTag, lasting_id_text(record.pitlog_id));
  out += '\n';
  append_movetext(out, record, notation);
  out += "\n\n";
}

void write_jsonl(std::string& out, const Record& record, Notation notation) {
  JsonWriter json(out);
  const auto known = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) json.field(name, value);
  };
  const auto object = [&](std::string_view name, std::string_view members) {
    if (!members.empty()) json.key(name).raw(members);
  };
  json.begin_object();
  known("rules", name_of(record.rules));
  known("position", record.set_up ? record.set_up->text() : "");
  known("event", record.event);
  known("round", record.round);
  known("date", to_string(record.date));
  known("south", record.south);
  known("north", record.north);
  json.key("moves").begin_array();
  for (std::size_t i = 0; i < record.plies.size(); ++i) {
    // No ply has a character that JSON escapes.
    if (i > 0) out += ',';
    out += '"';
    append_ply(out, record, i, notation);
    out += '"';
  }
  json.end_array();
  known("result", to_string(record.result));
  if (record.score) json.array("score", std::array{record.score->south, record.score->north});
  known("termination", record.termination);
  object("tags", tags_to_json(record.tags));
  object("comments", notes_to_json(record.notes, false));
  object("annotations", notes_to_json(record.notes, true));
  known(kLastingIdKey, lasting_id_text(record.pitlog_id));
  json.end_object();
  out += '\n';
}

void write_text(std::string& out, const Record& record, std::optional<Notation> notation) {
  if (record.set_up && record.set_up != Position(record.rules)) {
    throw Error("a list of moves cannot hold a game that starts from a set-up position; use pgn, jsonl or csv");
  }
  PlyWriter(record, notation).append_all(out);
  out.append(record.plies.empty() ? "" : " ").append(to_string(record.result)).append("\n");
}

void write_openspiel(std::string& out, const Record& record) {
  static const Position oware(RuleSet::parse("oware"));
  const bool is_oware = record.start() == oware;
  if (!is_oware && record.start() != Position(RuleSet())) {
    throw Error(
        fmt::format("OpenSpiel plays kalah and oware from the usual start, and this game is {}{}; select with --rules",
                    record.rules.name(), record.set_up ? " from a set-up position" : ""));
  }
  if (record.plies.empty()) {
    throw Error("OpenSpiel's lines have no room for a game with no moves; leave those out with --min-plies 1");
  }
  append_plies(out, record, is_oware ? Notation::zero : Notation::ring);
  out += '\n';
}

}  // namespace pitlog
