// Which columns the table of plies needs for some games. A header must name them all before the first row.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <map>
#include "pitlog/export/exported_game.h"

namespace pitlog {

/// What a record may say of its whole game, and has a column only if some game does.
struct OptionalField {
  std::string_view name;
  std::string (*of)(const Record&);
};

constexpr auto kOptionalFields = std::to_array<OptionalField>({
    {"start", [](const Record& game) { return game.set_up ? game.set_up->text() : ""; }},
    {"event", [](const Record& game) { return game.event; }},
    {"round", [](const Record& game) { return game.round; }},
    {"termination", [](const Record& game) { return game.termination; }},
    {kLastingIdKey, [](const Record& game) { return lasting_id_text(game.pitlog_id); }},
});

struct PlySurvey {
  /// A tag, or the key of a command.
  struct Name {
    std::string name;
    std::uint64_t games = 0;        ///< that have the tag
    std::uint64_t lists = 0;        ///< of those, where it is a list with an item for each ply
    bool has_only_decimals = true;  ///< as its items, or as the values of the command

    /// A list of settings may be as long as some game by chance, so most games must agree.
    [[nodiscard]] bool is_list() const { return 2 * lists > games; }
  };

  /// In the order in which they came.
  class Names {
   public:
    Name& find_or_add(std::string_view name);
    void merge(const Names& later);
    [[nodiscard]] auto begin() const { return names_.begin(); }
    [[nodiscard]] auto end() const { return names_.end(); }

   private:
    std::vector<Name> names_;
    std::map<std::string, std::size_t, std::less<>> places_;
  };

  int widest_row = 0;  ///< in pits or cells
  std::array<bool, kOptionalFields.size()> has_field = {};
  bool has_comments = false;
  Names tags;
  Names keys;

  /// Both throw Error if there are more names than a table can have columns.
  void add(const ExportedGame& game);
  void merge(const PlySurvey& later);
};

}  // namespace pitlog
