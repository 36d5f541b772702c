// What `record` is to play. It is stored as its settings, so that it can be resumed.
#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "pitlog/play/player.h"
#include "pitlog/stats/sprt.h"

namespace pitlog {

struct Plan {
  /// Each setting is a flag's name and value; "opening" is one game of an openings file, as JSON. Throws Error.
  explicit Plan(const std::vector<Tag>& settings);

  Record blank;                     ///< the rules, the start and the tags of every game
  std::vector<PlayerSpec> players;  ///< South and North, or those of a tournament
  std::uint64_t seed = 0;
  std::uint64_t games_a_pairing = 1;
  bool alternate = false;  ///< each pairing changes sides from game to game, and an opening serves two games
  std::size_t random_plies = 0;
  std::vector<Record> openings;
  std::chrono::milliseconds move_time{10'000};
  std::chrono::milliseconds start_time{2000};  ///< Java or Python takes a while to start
  std::size_t max_plies = 2000;
  std::optional<Sprt> sprt;
  std::vector<std::array<std::size_t, 2>> pairings;
  std::vector<std::string> changed;  ///< players who are to be taken for new versions, whatever their fingerprints

  /// Throws Error. A player may meet itself, as South and North.
  void refuse_shared_names() const;
  [[nodiscard]] bool has_person() const;
  /// Whether it goes on with an earlier run of itself: a round robin or a gauntlet, with no test.
  [[nodiscard]] bool is_tournament() const { return tournament_ && !sprt; }
  /// Then every player has a time control.
  [[nodiscard]] bool has_clocks() const { return time_control_ || seated_controls_[0] || seated_controls_[1]; }
  [[nodiscard]] std::optional<TimeControl> time_control_of(std::size_t player) const;
  [[nodiscard]] std::uint64_t games() const { return games_a_pairing * pairings.size(); }
  /// The players of game `index`, South first. The pairings take turns.
  [[nodiscard]] std::array<std::size_t, 2> seats(std::uint64_t index) const;
  /// Sets `game` to game `index` as it begins, with its opening played. It depends on nothing but the plan.
  void set_up(std::uint64_t index, Record& game) const;

 private:
  void set(const std::string& key, const std::string& value);
  void set_tag(const std::string& text);
  void check() const;
  void check_clocks() const;
  [[nodiscard]] bool has_equal_clocks() const { return time_control_of(0) == time_control_of(1); }
  void add_match_tags();
  void add_random_plies(std::uint64_t opening, Record& game) const;
  [[nodiscard]] std::uint64_t default_games_a_pairing() const;

  std::string position_;
  std::optional<std::string> sprt_bounds_;
  std::optional<std::string> sprt_model_;
  std::optional<TimeControl> time_control_;
  std::array<std::optional<TimeControl>, 2> seated_controls_;  // of the players of --south and --north
  bool gauntlet_ = false;
  bool tournament_ = false;
  bool rules_given_ = false;
  bool games_given_ = false;
  bool move_time_given_ = false;
  std::array<PlayerSpec, 2> seated_;
};

}  // namespace pitlog
