// What a game's position type provides, and the choice of the fastest type once a record.
#pragma once

#include <concepts>
#include <optional>
#include <type_traits>
#include <variant>

#include "pitlog/rules/packed_kalah.h"
#include "pitlog/rules/position.h"

namespace pitlog {

template <class P>
concept GamePosition = std::equality_comparable<P> && std::is_trivially_copyable_v<P> &&
    requires(P position, const P other, Move move) {
  { other.rules() } -> std::convertible_to<RuleSet>;
  { other.mover() } -> std::same_as<Side>;
  { other.over() } -> std::same_as<bool>;
  { other.result() } -> std::same_as<Result>;
  { other.is_legal(move) } -> std::same_as<bool>;
  { other.legal_moves() } -> std::same_as<MoveList>;
  { other.may_reach(other) } -> std::same_as<bool>;
  { other.hash() } -> std::same_as<std::uint64_t>;
  { position.play(move) } -> std::same_as<Effect>;
};

static_assert(GamePosition<KalahPosition> && GamePosition<PackedKalah> && GamePosition<SharamPosition>);

/// Calls `work` with `position` as the fastest type that can hold it and all that can follow from it.
template <class Work>
decltype(auto) with_fastest(const Position& position, Work&& work) {
  if (const SharamPosition* sharam = position.sharam()) return work(*sharam);
  const KalahPosition& kalah = *position.kalah();
  if (PackedKalah::fits(kalah)) return work(PackedKalah(kalah));
  return work(kalah);
}

/// What `with_fastest` chose, kept for many games.
using FastestPosition = std::variant<PackedKalah, KalahPosition, SharamPosition>;

inline FastestPosition fastest(const Position& position) {
  return with_fastest(position, [](const auto& fast) { return FastestPosition(fast); });
}

/// `position` as a P, if a P can hold it.
template <GamePosition P>
std::optional<P> narrow(const Position& position) {
  if constexpr (std::is_same_v<P, SharamPosition>) {
    if (position.sharam() != nullptr) return *position.sharam();
  } else if (position.kalah() != nullptr) {
    if (std::is_same_v<P, KalahPosition> || PackedKalah::fits(*position.kalah())) return P(*position.kalah());
  }
  return std::nullopt;
}

template <GamePosition P>
Position widen(const P& position) {
  if constexpr (std::is_same_v<P, PackedKalah>) {
    return Position(position.unpack());
  } else {
    return Position(position);
  }
}

template <GamePosition P>
std::optional<Score> score_of(const P& position) {
  if constexpr (std::is_same_v<P, SharamPosition>) {
    return std::nullopt;
  } else {
    return position.score();
  }
}

}  // namespace pitlog
