// What the server takes on. docs/browser.md states each of these.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace pitlog::serve {

constexpr int kMostRequestsAtOnce = 24;
constexpr std::size_t kLargestUpload = std::size_t{64} << 20;
constexpr std::size_t kLargestUnpackedUpload = std::size_t{512} << 20;
constexpr std::size_t kLargestForm = std::size_t{1} << 20;
constexpr std::int64_t kLongestList = 1000;  ///< of games

constexpr int kMostWaitingForSolver = 8;
constexpr std::chrono::seconds kLongestAnalysis{10};
constexpr std::chrono::seconds kTimeForMove{2};  ///< a hint's, or the perfect player's
constexpr int kDeepestSearch = 6;                ///< of a computer player
constexpr std::size_t kPuzzlesOnPage = 10;

}  // namespace pitlog::serve
