// The rule for logs that are read on other machines, as under Spark, and of which only the outlines come here.
#pragma once

#include <vector>

#include "pitlog/identity/incoming.h"
#include "pitlog/store/database.h"

namespace pitlog {

class ShardJudge {
 public:
  /// The positions of the records that are games of earlier shards. Where an import would ask, both are kept.
  std::vector<std::size_t> add(Outlines shard);

 private:
  Database seen_ = Database::scratch();  // it has the shards' supplies and ids, and no games
  std::int64_t next_game_ = 1;
};

}  // namespace pitlog
