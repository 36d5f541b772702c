#include <numeric>
#include <vector>

#include "pitlog/support/digest.h"
#include "pitlog/support/error.h"
#include "pitlog/support/threads.h"
#include "pitlog/support/unicode.h"
#include "support/catch.h"

using namespace pitlog;

TEST_CASE("pieces are delivered in order, up to the one that fails") {
  for (const int threads : {1, 2, 5}) {
    std::vector<int> slots(slot_count(threads));
    std::vector<int> delivered;
    int next = 0;
    const OrderedSteps steps{[&](std::size_t slot) { return (slots[slot] = next++) < 1000; },
                             [&](std::size_t slot) {
                               if (slots[slot] == 700) throw Error("piece 700");
                             },
                             [&](std::size_t slot) {
                               delivered.push_back(slots[slot]);
                               return true;
                             }};
    CHECK_THROWS_AS(run_in_order(threads, steps), Error);
    std::vector<int> expected(700);
    std::iota(expected.begin(), expected.end(), 0);
    CHECK(delivered == expected);
  }
}

TEST_CASE("text is normalised, measured and made harmless") {
  CHECK(to_nfc("\u0438\u0306") == "\u0439");
  CHECK(display_width("Аня棋e\u0301") == 6);
  CHECK(printable("a\x1b[2J\n\xff") == "a\\x1b[2J\\n\\xff");
  CHECK(trim_unicode("\u00A0 a b\u00A0") == "a b");
  CHECK(find_invalid_utf8("Аня\xc0\xaf") == 6);
  CHECK(edit_distance("kitten", "sitting") == 3);
}

TEST_CASE("a set of digests remembers through its growth") {
  DigestSet set;
  for (int i = 0; i < 10'000; ++i) set.insert(Digest::of(std::to_string(i % 7'000)));
  CHECK(set.size() == 7'000);
}
