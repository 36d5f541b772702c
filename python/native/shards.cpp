// Which games of a shard the earlier shards have. pitlog.spark outlines them on executors, and judges on its driver.
#include "pitlog/identity/shards.h"

#include <cstring>
#include <string_view>

#include "bindings.h"
#include "parcels.h"

namespace pitlog::python {
namespace {

// `bytes` are the shard's NumberedOutline items. Returns the numbers of its known games.
std::vector<std::int64_t> known_games(ShardJudge& judge, std::string_view bytes) {
  std::vector<NumberedOutline> items(bytes.size() / sizeof(NumberedOutline));
  if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(NumberedOutline));
  Outlines outlines;
  for (const NumberedOutline& item : items) outlines.add(item.outline, item.id);
  std::vector<std::int64_t> numbers;
  for (const std::size_t position : judge.add(std::move(outlines))) numbers.push_back(items[position].number);
  return numbers;
}

}  // namespace

void bind_shards(py::module_& module) {
  py::class_<ShardJudge>(module, "ShardJudge").def(py::init()).def("known_games", &known_games);
}

}  // namespace pitlog::python
