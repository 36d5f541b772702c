// What pitlog says to people, in each language. A message is looked up by its English text in a gettext catalogue, and
// po/ has their sources. `tools/update-translations` finds the messages by the names of the functions here.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>

namespace pitlog {

enum class Language { english, russian };

/// "en" or "ru".
constexpr std::string_view code_of(Language language) { return language == Language::russian ? "ru" : "en"; }
/// From a code, or a locale's name such as ru_RU.UTF-8. English if it is no other.
constexpr Language language_of(std::string_view code) {
  return code.starts_with(code_of(Language::russian)) ? Language::russian : Language::english;
}

/// `compiled` is an MO file, and must last. The tools embed one; the C library's gettext would look for it on the disk,
/// and only under a locale that is installed.
void set_russian_catalogue(std::string_view compiled);

/// It is English until a tool calls `speak`, before it starts any thread.
Language spoken_language();
void speak(Language language);

/// While it lives, this thread speaks English: for text that is stored, or that programs read.
class InEnglish {
 public:
  InEnglish();
  InEnglish(const InEnglish&) = delete;
  InEnglish& operator=(const InEnglish&) = delete;
  ~InEnglish();
};

/// Marks a message that is translated later.
constexpr std::string_view message(std::string_view english) { return english; }

/// Both give `english` itself if the catalogue has no such message.
std::string_view in_russian(std::string_view english);
std::string_view translate(std::string_view english);
/// All those of the spoken language, by their keys in the catalogue.
std::map<std::string_view, std::string_view> translations();

/// Puts `values` in place of {0}, {1}, ... in `pattern`. Values are never read as patterns.
std::string fill_in(std::string_view pattern, std::initializer_list<std::string> values);

template <class... Values>
std::string say(std::string_view english, const Values&... values) {
  [[maybe_unused]] const auto text = [](const auto& value) {
    using Value = std::decay_t<decltype(value)>;
    static_assert(!std::is_same_v<Value, char> && !std::is_floating_point_v<Value>, "make text of it first");
    if constexpr (std::is_integral_v<Value>) {
      return std::to_string(value);
    } else {
      return std::string(value);
    }
  };
  return fill_in(translate(english), {text(values)...});
}

/// For an English word that has another translation in this `sense`.
std::string say_as(std::string_view sense, std::string_view english);

/// A message that goes with a number, which is its {0}.
struct Plural {
  std::string_view one;
  std::string_view many;

  [[nodiscard]] std::string_view form_for(std::uint64_t number) const;
};
constexpr Plural plural(std::string_view one, std::string_view many) { return {one, many}; }

}  // namespace pitlog
