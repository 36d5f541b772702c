#include "pitlog/support/json_writer.h"

#include <fmt/format.h>

#include <cmath>

#include "pitlog/support/unicode.h"

namespace pitlog {

JsonWriter& JsonWriter::raw(std::string_view json) {
  if (after_value_) out_ += ',';
  out_ += json;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  raw({&bracket, 1});
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  out_ += bracket;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  out_ += ':';
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::value(double number) {
  if (!std::isfinite(number)) return null();
  const double rounded = std::round(number * 1e6) / 1e6;
  return raw(fmt::format("{}", rounded + 0.0));  // the sum turns -0 into 0
}

JsonWriter& JsonWriter::value(std::string_view text) {
  raw("\"");
  while (!text.empty()) {
    const char byte = text[0];
    const Character character = (byte & 0x80) == 0 ? Character{byte, 1} : first_character(text);
    if (byte == '"' || byte == '\\') {
      out_ += '\\';
      out_ += byte;
    } else if (byte == '\n') {
      out_ += "\\n";
    } else if (character.code < 0) {
      out_ += "\uFFFD";
    } else if (character.code < 0x20 || (character.code >= 0x7F && character.code <= 0x9F)) {
      out_ += fmt::format("\\u{:04x}", character.code);
    } else {
      out_.append(text.data(), character.size);
    }
    text.remove_prefix(character.size);
  }
  out_ += '"';
  return *this;
}

}  // namespace pitlog
