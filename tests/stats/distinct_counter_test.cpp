#include "pitlog/stats/distinct_counter.h"

#include <set>
#include <vector>

#include "pitlog/support/random.h"
#include "support/catch.h"

using namespace pitlog;

TEST_CASE("hashes are counted as a set counts them, also those that differ in one bit") {
  Random random(1);
  std::vector<std::int64_t> known{0, -1};
  DistinctCounter counter;
  std::set<std::int64_t> all;
  for (const std::size_t size : {0, 1, 30'000, 700, 20'000}) {
    std::vector<std::int64_t> run;
    while (run.size() < size) {
      const std::int64_t earlier = known[random.below(known.size())];
      const auto one_bit = static_cast<std::int64_t>(std::uint64_t{1} << random.below(64));
      const std::size_t kind = random.below(4);
      run.push_back(static_cast<std::int64_t>(random.next()));
      if (kind < 2) run.back() = kind == 0 ? earlier : earlier ^ one_bit;
      known.push_back(run.back());
    }
    DistinctCounter other;
    other.add(run);
    counter.merge(std::move(other));
    all.insert(run.begin(), run.end());
    REQUIRE(counter.count() == all.size());
  }
}
