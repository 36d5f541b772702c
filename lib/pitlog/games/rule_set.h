// Rule sets: a game and its options, read from and printed as text such as "kalah-home:seeds=6".
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "pitlog/games/list.h"
#include "pitlog/games/types.h"

namespace pitlog {

enum class Capture : std::uint8_t { own, any, empty, none, facing };
enum class Ending : std::uint8_t { either, mover };
enum class Leftover : std::uint8_t { owner, finisher, none };
enum class Pie : std::uint8_t { off, turn, sowing };
enum class Jumps : std::uint8_t { single, chain };
enum class Goal : std::uint8_t { home, filled, half };

/// A valid rule set. Two spellings of the same rules compare equal. The default is `kalah`.
class RuleSet {
 public:
  /// Throws RulesError for an unknown preset, option or value.
  static RuleSet parse(std::string_view text);

  /// A copy with one option changed: `rules.with("seeds", "6")`. Throws RulesError.
  [[nodiscard]] RuleSet with(std::string_view option, std::string_view value) const;
  /// The value of an option as text. Throws RulesError if this game has no such option.
  [[nodiscard]] std::string option(std::string_view name) const;
  /// The one name of these rules: the preset that needs the fewest options, and those options.
  [[nodiscard]] std::string name() const;
  /// The same, but no later preset changes it. Fingerprints and stored values go by this one.
  [[nodiscard]] std::string lasting_name() const;

  [[nodiscard]] Game game() const { return static_cast<Game>(bits_ >> kGameShift); }

  /// The option at this place of its game's catalogue: a number, or the place of its value among the choices.
  [[nodiscard]] int value(std::size_t option) const {
    return static_cast<int>(bits_ >> option * kValueBits & kValueMask);
  }

  // Every sowing game.
  [[nodiscard]] int pits() const { return value(0); }
  [[nodiscard]] int seeds() const { return value(1); }

  // Kalah.
  [[nodiscard]] Capture capture() const { return static_cast<Capture>(value(2)); }
  [[nodiscard]] Ending ending() const { return static_cast<Ending>(value(3)); }
  [[nodiscard]] Leftover leftover() const { return static_cast<Leftover>(value(4)); }
  [[nodiscard]] Pie pie() const { return static_cast<Pie>(value(5)); }
  [[nodiscard]] bool has_relays() const { return value(6) == 1; }
  [[nodiscard]] bool has_extra_moves() const { return value(7) == 0; }

  // Po Sharam.
  [[nodiscard]] int balls() const { return value(0); }
  [[nodiscard]] Jumps jumps() const { return static_cast<Jumps>(value(1)); }
  [[nodiscard]] Goal goal() const { return static_cast<Goal>(value(2)); }

  friend bool operator==(const RuleSet&, const RuleSet&) = default;

 private:
  friend class KnownOptions;

  // Every position carries its rules, so they are one word: a value for each option in its order, and then the game.
  static constexpr std::size_t kMostOptions = 9;
  static constexpr std::size_t kValueBits = 6;
  static constexpr std::uint64_t kValueMask = (1 << kValueBits) - 1;
  static constexpr std::size_t kGameShift = kMostOptions * kValueBits;

  void set_value(std::size_t option, int value);
  /// By the first `presets` of its game.
  [[nodiscard]] std::string name_by(std::size_t presets) const;

  std::uint64_t bits_ = 6 | 4 << kValueBits;
};

}  // namespace pitlog
