#include "pitlog/records/formats/move_words.h"

#include "pitlog/records/spelling.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// A Russian keyboard gives letters that look like the Latin ones.
char take_letter(std::string_view& text) {
  // Each Cyrillic letter is two bytes, and has its twin at half its offset.
  constexpr std::string_view kCyrillic = "аАВсСеЕНіІјЈкК";
  constexpr std::string_view kLatin = "aABcCeEHiIjJkK";
  if (text.empty()) return 0;
  const std::size_t size = first_character(text).size;
  const std::size_t twin = size == 2 ? kCyrillic.find(text.substr(0, 2)) : npos;
  const char letter = twin != npos ? kLatin[twin / 2] : text[0];
  if (ascii_lower(letter) < 'a' || ascii_lower(letter) > 'z') return 0;
  text.remove_prefix(size);
  return letter;
}

std::optional<Cell> take_cell(std::string_view& text) {
  const char letter = take_letter(text);
  if (letter == 0 || text.empty() || text[0] < '1' || text[0] > '9') return std::nullopt;
  const Cell cell{ascii_lower(letter) - 'a', text[0] - '1'};
  text.remove_prefix(1);
  return cell;
}

std::optional<Token> take_token(std::string_view& text) {
  std::size_t digits = 0;
  while (digits < text.size() && is_digit(text[digits])) ++digits;
  if (digits > 0) {
    const auto number = digits <= 3 ? parse_count(text.substr(0, digits)) : std::nullopt;
    text.remove_prefix(digits);
    return number ? std::optional(Token::number(*number)) : std::nullopt;
  }
  std::string_view rest = text;
  if (const auto from = take_cell(rest)) {
    rest.remove_prefix(dash_length(rest));
    const auto to = take_cell(rest);
    text = rest;
    return to ? std::optional(Token::cells(*from, *to)) : std::nullopt;
  }
  for (const Token word : {Token::swap(), Token::pass()}) {
    if (!equals_lower(text.substr(0, 4), word.text())) continue;
    text.remove_prefix(4);
    return word;
  }
  const char letter = take_letter(text);
  return letter == 0 ? std::nullopt : std::optional(Token::letter(letter));
}

// The mark of a tuzdyk is X, or Cyrillic Х. Nothing else in a sheet of moves need show its code page, so what that
// letter becomes in another one counts too.
bool take_mark(std::string_view& text) {
  if (text.empty()) return false;
  const std::string_view character = text.substr(0, first_character(text).size);
  const bool is_letter_of_code_page =
      character.size() == 2 && static_cast<unsigned char>(text[0]) >= 0xC3;  // from À on, past the signs of Latin-1
  if (!is_letter_of_code_page && ascii_lower(text[0]) != 'x') return false;
  text.remove_prefix(character.size());
  return true;
}

// A number between `before` and `after`.
bool take_seeds(std::string_view& text, char before, std::string_view after, RawPly& ply) {
  if (!text.starts_with(before)) return false;
  const std::size_t end = std::min(text.find_first_not_of("0123456789", 1), text.size());
  const std::optional<int> seeds = parse_count(text.substr(1, end - 1));
  if (!seeds || !text.substr(end).starts_with(after)) return false;
  ply.seeds = static_cast<std::uint8_t>(std::min<int>(*seeds, UINT8_MAX));
  text.remove_prefix(end + after.size());
  return true;
}

}  // namespace

std::optional<RawPly> take_ply(std::string_view& text) {
  const std::optional<Token> token = take_token(text);
  if (!token) return std::nullopt;
  RawPly ply{.token = *token};
  if (token->has_landing() && take_mark(text)) ply.claims |= RawPly::kMarks;
  if (token->has_landing() && take_seeds(text, '(', ")", ply)) ply.claims |= RawPly::kStore;
  if (token->is_letter() && take_seeds(text, '+', "", ply)) ply.claims |= RawPly::kTakes;
  return ply;
}

std::optional<RawPly> parse_ply(std::string_view text) {
  text = trim_unicode(text);
  // Spreadsheets and data frames make 3.0 of 3.
  if (text.size() > 2 && is_digit(text[0]) && (text.ends_with(".0") || text.ends_with(",0"))) text.remove_suffix(2);
  const std::optional<RawPly> ply = take_ply(text);
  return text.empty() ? ply : std::nullopt;
}

}  // namespace pitlog
