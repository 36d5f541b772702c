// Which games a question or an export is about: a filter, and then the choices that cannot be made a game at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "pitlog/records/position_spec.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"
#include "pitlog/support/options.h"

namespace pitlog {

/// Each game draws a lot from 0 up to 100, the same for all games with its rules, start and moves.
struct Split {
  int from = 0;
  int up_to = 100;

  /// "0-80". Throws Error.
  static Split parse(std::string_view text);
  /// Whether the lot of `key` falls into it.
  [[nodiscard]] bool has(std::string_view key, std::uint64_t seed) const;
};

/// Its parts apply in this order.
struct Selection {
  Filter filter;
  PositionSpec reached;
  std::optional<Split> split;
  std::optional<std::size_t> sample;
  std::optional<std::size_t> limit;
  std::uint64_t seed = 0;            ///< for the split and the sample
  std::vector<std::string> phrases;  ///< for the options that were used

  /// For all but `reached`.
  void add_options(Options& options);
  /// `filter` itself if that says all, and otherwise `filter` narrowed to the ids that are chosen.
  [[nodiscard]] Filter resolve(const Connection& sql) const;
};

/// --moves and --position.
void add_position_options(Options& options, PositionSpec& spec);

/// The position under each rule set that the filter lets through. Throws the first objection if it suits none.
std::vector<Position> positions_asked_about(const Connection& sql, const Filter& filter, const PositionSpec& spec);

}  // namespace pitlog
