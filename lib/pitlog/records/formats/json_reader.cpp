// Reads JSON with a game an object. schemas/record.schema.json describes pitlog's own keys.
#include <fmt/format.h>
#include <simdjson.h>

#include <cstring>
#include <memory>
#include <utility>

#include "pitlog/records/formats/json_framing.h"
#include "pitlog/records/formats/json_roles.h"
#include "pitlog/records/formats/json_skim.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/records/formats/move_words.h"
#include "pitlog/records/formats/movetext.h"
#include "pitlog/records/formats/notes_json.h"
#include "pitlog/records/read_options.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

namespace ondemand = simdjson::ondemand;
static_assert(kTextPadding >= simdjson::SIMDJSON_PADDING);

class JsonReader final : public JsonFramedReader {
 public:
  JsonReader(std::string_view head, const ReadOptions& options)
      : JsonFramedReader(head, list_of_games(options.columns)), roles_(head, options) {}

  [[nodiscard]] std::string remark() const override { return roles_.remark(); }
  [[nodiscard]] bool can_reread() const override { return true; }

 private:
  std::size_t read_object(std::string_view object, RawRecord& record) override {
    if (record.may_skim && !roles_.has_paths()) {
      if (skim_json_object(text_.substr(0, record.begin + object.size()), record)) {
        if (!record.tags.empty()) roles_.adopt_synonyms(record, /*has_moves=*/true);
        return object.size();
      }
      record.reset(record.begin);
    }
    record_ = &record;
    has_moves_ = false;
    held_.clear();
    last_at_ = record.begin;
    std::size_t length = object.size();
    // The parser takes the byte after an unbalanced object for one more token, so that byte must mean nothing.
    if (record.begin + length < text_.size() && !is_space(text_[record.begin + length])) {
      copy_.assign(object).append(kTextPadding, ' ');
      object = std::string_view(copy_).substr(0, length);
    }
    object_ = object.data();
    try {
      ondemand::document document = parser_.iterate(object.data(), object.size(), object.size() + kTextPadding);
      for (ondemand::field member : document.get_object()) {
        const std::string_view key = key_of(member);
        read_member(key, member.value());
      }
      const char* rest = nullptr;
      if (document.current_location().get(rest) == simdjson::SUCCESS) {
        length = static_cast<std::size_t>(rest - object.data());
      }
      record.tag_slot = static_cast<Offset>(record.begin + object.rfind('}', length - 1));
    } catch (const simdjson::simdjson_error& error) {
      fail_to_parse(object, error.error());
    }
    if (roles_.has_paths() && roles_.read_paths(held_, record)) has_moves_ = true;
    has_moves_ = roles_.adopt_synonyms(record, has_moves_);
    if (!has_moves_ && !record.tells_of_a_game() && !record.names_a_pairing()) {
      record.fail(Code::syntax, record.begin, R"(this object is not a game: it has neither "moves" nor "result")");
    }
    return length;
  }

  void fail_to_parse(std::string_view object, simdjson::error_code error) {
    if (error == simdjson::DEPTH_ERROR) {
      record_->fail(Code::limit, last_at_, say("JSON may nest at most {0} deep", limits::kNesting));
      return;
    }
    if (!object.ends_with('}')) {
      record_->fail(Code::syntax, record_->begin + trim(object).size(),
                    say("the JSON object stops before its closing '}'; was it cut off?"));
      return;
    }
    const bool in_string =
        error == simdjson::STRING_ERROR || error == simdjson::UNESCAPED_CHARS || error == simdjson::UNCLOSED_STRING;
    record_->fail(Code::syntax, last_at_,
                  in_string
                      ? say("not valid JSON: a string has a bad escape, a raw control character or no closing quote")
                      : say("not valid JSON here or just after: check the commas, colons, brackets and double quotes"));
  }

  // The offset of `text` in the piece. The latest one is where an error of the parser is reported.
  Offset place(const char* text) {
    last_at_ = static_cast<Offset>(record_->begin + (text - object_));
    return last_at_;
  }

  // The parser's own memory is used again for the next object. `written` is where `text` stands in this one.
  std::string_view lasting(std::string_view text, const char* written) {
    const std::string_view source = text_.substr(record_->begin + (written - object_), text.size());
    return source == text ? source : record_->keep(std::string(text));
  }

  std::string_view key_of(ondemand::field& member) {
    const char* const written = member.key().raw();
    return lasting(member.unescaped_key(), written);
  }

  // A string's text. Any other value is checked, which the on-demand parser would not do, and kept as JSON.
  Span take(ondemand::value& value) {
    const std::string_view token = trim(value.raw_json_token());
    const Offset at = place(token.data());
    Span span{{}, at, static_cast<Offset>(at + token.size())};
    if (token.starts_with('"')) {
      span.text = lasting(value.get_string(), token.data() + 1);
      return span;
    }
    const bool is_scalar = !token.starts_with('[') && !token.starts_with('{');  // the parser knows no NaN
    const std::string_view json =
        lasting(is_scalar ? token : trim(simdjson::to_json_string(value).value()), token.data());
    span.end = static_cast<Offset>(span.at + json.size());
    if (json.find_first_not_of("0123456789") == std::string_view::npos && !json.empty()) {
      span.text = json;
    } else if (json != "null" && json != "NaN") {  // Python writes NaN for an empty cell
      const JsonFault fault = check_json(json);
      if (fault == JsonFault::too_deep) throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
      if (fault == JsonFault::syntax) throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
      span.text = json;
    }
    return span;
  }

  void read_member(std::string_view key, ondemand::value& value) {
    key = trim_unicode(key);
    const char first = value.raw_json_token()[0];
    if (roles_.has_paths() && roles_.holds_back(key)) {
      Span written = take(value);
      written.text = text_.substr(written.at, written.end - written.at);
      held_.push_back({std::string(key), written});
    } else if (equals_lower(key, "moves")) {
      read_moves_member(value);
    } else if (equals_lower(key, "score") && first == '[') {
      read_score(value);
    } else if (equals_lower(key, "positions") && first == '[') {
      read_positions(value);
    } else if (equals_lower(key, "tags") && first == '{') {
      read_tags(value);
    } else {
      read_notes_or_tag(key, first, value);
    }
  }

  // Programs give that name to an evaluation too.
  static bool is_other_score(std::string_view key, const Span& value) {
    return field_named(key) == Field::score && !value.text.empty() && !parse_score(trim_unicode(value.text));
  }

  void read_tags(ondemand::value& value) {
    const std::size_t earlier = record_->tags.size();
    for (ondemand::field member : value.get_object()) {
      const std::string_view name = key_of(member);
      const Span tag = take(member.value());
      record_->set_tag(is_other_score(name, tag) ? record_->keep(tag_name_for(name)) : name, tag);
    }
    for (std::size_t i = earlier; i < record_->tags.size(); ++i) record_->tags[i].is_literal = true;
  }

  // `first` is the first character of the value as it is written.
  void read_notes_or_tag(std::string_view key, char first, ondemand::value& value) {
    const Span span = take(value);
    const bool annotations = equals_lower(key, "annotations");
    const bool may_be_notes = first == '{' && (annotations || equals_lower(key, "comments"));
    if (may_be_notes && read_notes(span, annotations, *record_)) return;
    if (first != '"' && is_other_score(key, span)) {
      record_->warn(Code::not_checked, span.at,
                    say("{0} is kept as a tag and not checked, since {1} is no {2}", quote(key), quote(span.text),
                        say_as("of a game", "score")));
      key = record_->keep(tag_name_for(key));
    }
    if (first == '"' || !span.text.empty() || field_named(key)) record_->set_tag(key, span);
  }

  void read_moves_member(ondemand::value& value) {
    const std::string_view opening = value.raw_json_token();
    if (has_moves_) record_->fail(Code::syntax, place(opening.data()), R"("moves" is given twice)");
    has_moves_ = true;
    if (opening[0] != '[') {
      const Span span = take(value);
      if (opening[0] == '"' || span.text.empty()) {
        read_moves_or_list(span.text, span.at + 1, *record_);
      } else {
        record_->fail(Code::syntax, span.at, R"("moves" must be an array, such as ["3", "6", "1"])");
      }
      return;
    }
    for (ondemand::value move : value.get_array()) {
      const char* text = move.raw_json_token().data();
      // "3" and "e1-g1" are taken as they stand, which spares the parser's unescaping.
      if (text[0] == '"' && is_digit(text[1]) && text[2] == '"') {
        record_->add_ply(Token::number(text[1] - '0'), place(text));
        continue;
      }
      const Token cells = plain_cells({text + 1, 5});
      if (cells.is_cells() && text[0] == '"' && text[6] == '"') {
        record_->add_ply(cells, place(text));
        continue;
      }
      const Span span = take(move);
      if (const auto ply = parse_ply(span.text)) {
        record_->add_ply(*ply, span.at);
      } else if (!record_->failed()) {
        record_->fail(Code::syntax, span.at,
                      fmt::format(R"({} is not a move; give each ply by itself, as "3", "e1-g1", "swap" or "pass")",
                                  quote(span.text)),
                      record_->plies.size() + 1);
      }
    }
  }

  void read_score(ondemand::value& value) {
    Span span{{}, place(value.raw_json_token().data())};
    std::string text;
    span.end = span.at;
    for (ondemand::value number : value.get_array()) {
      Span part = take(number);
      if (part.text.ends_with(".0")) part.text.remove_suffix(2);
      if (span.end != span.at) text += '-';
      text += part.text;
      span.end = part.end;
    }
    span.end = static_cast<Offset>(text_.find(']', span.end) + 1);
    if (text != "-") span.text = record_->keep(std::move(text));
    record_->set(Field::score, span);
  }

  void read_positions(ondemand::value& value) {
    for (ondemand::value position : value.get_array()) {
      record_->add_board(record_->boards.size() + 1, take(position));
    }
  }

  ondemand::parser parser_;
  JsonRoles roles_;
  std::vector<JsonMember> held_;  // for `roles_` to read
  RawRecord* record_ = nullptr;
  const char* object_ = nullptr;
  std::string copy_;
  bool has_moves_ = false;
  Offset last_at_ = 0;
};

}  // namespace

std::unique_ptr<Reader> make_json_reader(std::string_view head, const ReadOptions& options) {
  return std::make_unique<JsonReader>(head, options);
}

}  // namespace pitlog
