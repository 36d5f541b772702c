#include "pitlog/games/kalah/solve/proof_book.h"

#include <fcntl.h>

#include <filesystem>
#include <vector>

#include "pitlog/games/kalah/solve/tablebase.h"
#include "pitlog/solve/cache.h"
#include "pitlog/support/digest.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"

namespace pitlog {
namespace {

constexpr int kBookVersion = 2;  // of the entries and of the keys
constexpr std::uint64_t kLargestBook = std::uint64_t{16} << 20;
// As the transposition table counts it. More than most of its entries have, so it holds on to these.
constexpr std::uint16_t kWorkOfBookEntry = 18;

}  // namespace

ProofBook::ProofBook(const RuleSet& rules)
    : name_(family_name(rules, kBookVersion) + ".proofs"), salt_(Digest::of(name_).low) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(cache_path(name_), ignored)) return;
  const File file = File::open_to_read(cache_path(name_));
  std::vector<Entry> entries(std::min(file.size(), kLargestBook) / sizeof(Entry));
  file.read_at(0, reinterpret_cast<char*>(entries.data()), entries.size() * sizeof(Entry));
  for (const Entry& entry : entries) {
    if (entry.checksum == checksum_of(entry)) narrow(entry);
  }
}

std::uint32_t ProofBook::checksum_of(const Entry& entry) const {
  const std::array<std::uint64_t, 4> words{salt_, entry.key, static_cast<std::uint64_t>(entry.low),
                                           static_cast<std::uint64_t>(entry.high)};
  return static_cast<std::uint32_t>(Digest::of({reinterpret_cast<const char*>(words.data()), sizeof(words)}).low);
}

// Whether the entry said anything new.
bool ProofBook::narrow(const Entry& entry) {
  Bounds& bounds = bounds_[entry.key];
  if (entry.low <= bounds.low && entry.high >= bounds.high) return false;
  bounds.low = std::max(bounds.low, entry.low);
  bounds.high = std::min(bounds.high, entry.high);
  bounds.work = kWorkOfBookEntry;
  return true;
}

ProofBook::Bounds ProofBook::find(std::uint64_t key) const {
  const std::lock_guard lock(guard_);
  const auto found = bounds_.find(key);
  return found == bounds_.end() ? Bounds{} : found->second;
}

void ProofBook::copy_into(TranspositionTable& table) const {
  const std::lock_guard lock(guard_);
  for (const auto& [key, bounds] : bounds_) table.store(key, bounds);
}

void ProofBook::keep(std::uint64_t key, int low, int high) {
  assert(low <= high);
  if (key == kNoKey) return;
  Entry entry{key, static_cast<std::int16_t>(low), static_cast<std::int16_t>(high), 0};
  entry.checksum = checksum_of(entry);
  const std::lock_guard lock(guard_);
  if (!narrow(entry) || !is_writable_) return;
  try {
    append(entry);
  } catch (const Error& error) {
    is_writable_ = false;
    notify(say("proofs are not kept for next time: {0}", error.what()));
  }
}

void ProofBook::append(const Entry& entry) {
  const std::string path = cache_path(name_);
  if (!file_.is_open()) {
    std::error_code ignored;
    std::filesystem::create_directories(cache_folder(), ignored);
    file_ = File(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666), path);
    if (!file_.is_open()) throw_system_error("write to", path);
    // An entry that was cut off is filled up, so that those after it are in step.
    const std::size_t stray = file_.size() % sizeof(Entry);
    if (stray != 0) file_.write(std::string(sizeof(Entry) - stray, '\0'));
  }
  if (file_.size() >= kLargestBook) throw Error(say("{0} is full; delete it to begin anew", path));
  file_.write({reinterpret_cast<const char*>(&entry), sizeof(entry)});
}

}  // namespace pitlog
