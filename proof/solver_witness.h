// pitlog's solver as a witness. Only this part of proof/ is linked with pitlog.
#pragma once

#include <memory>
#include <string>

#include "witness.h"

namespace proof {

/// It builds the solver's endgames of up to `most_seeds`, unless they are in the cache.
std::unique_ptr<Witness> solver_witness(const std::string& rules, int most_seeds);

}  // namespace proof
