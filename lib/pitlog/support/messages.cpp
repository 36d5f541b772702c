#include "pitlog/support/messages.h"

#include <cassert>
#include <cstring>

#include "pitlog/support/ascii.h"

namespace pitlog {
namespace {

std::string_view russian_catalogue;
Language the_spoken_language = Language::english;
thread_local int english_scopes = 0;

// "The Format of GNU MO Files", in gettext's manual. A zero byte parts the forms of a plural, in a key as in its
// translation, and the first form of a key stands for it here.
std::map<std::string_view, std::string_view> read_catalogue(std::string_view bytes) {
  const auto word_at = [bytes](std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.substr(offset).data(), sizeof word);
    return word;
  };
  const auto text_at = [&](std::size_t entry) { return bytes.substr(word_at(entry + 4), word_at(entry)); };
  std::map<std::string_view, std::string_view> by_key;
  if (bytes.empty()) return by_key;
  assert(word_at(0) == 0x950412DE);
  for (std::size_t i = 0; i < word_at(8); ++i) {
    const std::string_view key = text_at(word_at(12) + 8 * i);
    if (!key.empty()) by_key.emplace(key.substr(0, key.find('\0')), text_at(word_at(16) + 8 * i));
  }
  return by_key;
}

const std::map<std::string_view, std::string_view>& russian() {
  static const auto by_key = read_catalogue(russian_catalogue);
  return by_key;
}

// The catalogue's Plural-Forms: 1 партия, 2 партии, 5 партий, and 11 to 14 as 5.
std::size_t russian_form(std::uint64_t number) {
  const std::uint64_t units = number % 10;
  if (number / 10 % 10 == 1 || units == 0 || units > 4) return 2;
  return units == 1 ? 0 : 1;
}

}  // namespace

void set_russian_catalogue(std::string_view compiled) { russian_catalogue = compiled; }

Language spoken_language() { return english_scopes > 0 ? Language::english : the_spoken_language; }

void speak(Language language) { the_spoken_language = language; }

InEnglish::InEnglish() { ++english_scopes; }

InEnglish::~InEnglish() { --english_scopes; }

std::string_view in_russian(std::string_view english) {
  const auto found = russian().find(english);
  return found == russian().end() ? english : found->second;
}

std::string_view translate(std::string_view english) {
  return spoken_language() == Language::english ? english : in_russian(english);
}

std::map<std::string_view, std::string_view> translations() {
  if (spoken_language() == Language::english) return {};
  return russian();
}

std::string say_as(std::string_view sense, std::string_view english) {
  const std::string key = std::string(sense).append("\4").append(english);
  const std::string_view found = translate(key);
  return std::string(found == key ? english : found);
}

std::string_view Plural::form_for(std::uint64_t number) const {
  const std::string_view forms = translate(one);
  if (forms == one) return number == 1 ? one : many;
  return split(forms, '\0').at(russian_form(number));
}

std::string fill_in(std::string_view pattern, std::initializer_list<std::string> values) {
  std::string text;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const bool slot = pattern[at] == '{' && at + 2 < pattern.size() && is_digit(pattern[at + 1]) &&
                      pattern[at + 2] == '}' && static_cast<std::size_t>(pattern[at + 1] - '0') < values.size();
    if (slot) {
      text += values.begin()[pattern[at + 1] - '0'];
      at += 2;
    } else {
      text += pattern[at];
    }
  }
  return text;
}

}  // namespace pitlog
