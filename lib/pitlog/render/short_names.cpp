#include "pitlog/render/short_names.h"

#include <algorithm>

#include "pitlog/render/markup.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/json_writer.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

std::string with_initials(std::string_view name, std::size_t letters) {
  std::string text;
  for (const std::string_view word : split_words(name)) {
    std::size_t size = text.empty() ? word.size() : 0;
    for (std::size_t i = 0; i < letters && size < word.size(); ++i) size += first_character(word.substr(size)).size;
    text.append(text.empty() ? "" : " ").append(word.substr(0, size)).append(size < word.size() ? "." : "");
  }
  return text;
}

std::string as_in_json(const std::string& name) {
  std::string text;
  JsonWriter(text).value(name);
  return safe_in_script(text.substr(1, text.size() - 2));
}

std::size_t first_two_bytes(std::string_view text) {
  return static_cast<unsigned char>(text[0]) * 256U + static_cast<unsigned char>(text[1]);
}

}  // namespace

ShortNames::ShortNames(const std::vector<std::string>& names) {
  std::vector<std::string> left = names;
  std::set<std::string> taken;
  for (std::size_t letters = 1; !left.empty(); ++letters) {
    std::map<std::string, std::vector<std::string>> by_short_form;
    for (const std::string& name : left) by_short_form[with_initials(name, letters)].push_back(name);
    left.clear();
    for (const auto& [shortened, owners] : by_short_form) {
      const bool is_clear = owners.size() == 1 && taken.insert(shortened).second;
      for (const std::string& name : owners) {
        if (is_clear) add(name, shortened);
        if (!is_clear && letters < name.size()) left.push_back(name);
      }
    }
  }
}

void ShortNames::add(const std::string& whole, const std::string& shortened) {
  if (whole == shortened) return;
  for (const auto& [from, to] : {std::pair(whole, shortened), std::pair(as_in_json(whole), as_in_json(shortened)),
                                 std::pair(markup_text(whole), markup_text(shortened))}) {
    short_forms_.emplace(from, to);
    lengths_.insert(from.size());
    starts_.set(first_two_bytes(from));
  }
}

std::string ShortNames::applied_to(std::string_view text) const {
  std::string result;
  while (!text.empty()) {
    auto found = short_forms_.end();
    if (text.size() >= 2 && starts_[first_two_bytes(text)]) {
      for (auto length = lengths_.begin(); length != lengths_.end() && found == short_forms_.end(); ++length) {
        found = short_forms_.find(text.substr(0, *length));
      }
    }
    const bool is_name = found != short_forms_.end();
    result += is_name ? found->second : text.substr(0, 1);
    text.remove_prefix(is_name ? found->first.size() : 1);
  }
  return result;
}

}  // namespace pitlog
