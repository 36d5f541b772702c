// What the threads of one search share. They all search the same tree, and put off a node that another is in.
#pragma once

#include <array>
#include <atomic>
#include <chrono>

#include "pitlog/games/kalah/solve/net.h"
#include "pitlog/games/kalah/solve/proof_book.h"
#include "pitlog/games/kalah/solve/tablebase.h"
#include "pitlog/games/kalah/solve/transposition_table.h"
#include "pitlog/support/interrupt.h"

namespace pitlog {

struct SearchContext {
  static constexpr int kBusyBits = 10;

  TranspositionTable* transpositions = nullptr;
  // Each of these three may be null. The first two are only for a packed board.
  const Tablebase* tablebase = nullptr;
  const KalahNet* net = nullptr;
  ProofBook* book = nullptr;

  /// 0 for a proof. Otherwise the search is selective: it trusts the net, the less the greater this is.
  int width = 0;
  /// Whether a node's value is always as even or odd as its seeds.
  bool has_parity = false;

  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
  std::atomic<bool> stop{false};
  /// The keys of nodes that threads are in. It is only advice: a lost or stale key costs time, not correctness.
  std::array<std::atomic<std::uint64_t>, std::size_t{1} << kBusyBits> busy{};

  std::atomic<std::uint64_t>& busy_slot(std::uint64_t key) {
    return busy[key * 0x9E3779B97F4A7C15U >> (64 - kBusyBits)];
  }

  /// Sets `stop` if it is time to, and returns it.
  bool out_of_time() {
    if (interrupted() || std::chrono::steady_clock::now() > deadline) stop = true;
    return stop;
  }
};

}  // namespace pitlog
