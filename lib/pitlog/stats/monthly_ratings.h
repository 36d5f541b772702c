// How strongly one player has played, month by month.
#pragma once

#include "pitlog/stats/players.h"

namespace pitlog {

/// Sets `rating_by_month` of `player`, whose games `filter` selects: the rating at which the month's score was to be
/// expected, against opponents who are rated over all the games that the rest of the filter selects.
void add_monthly_ratings(const Connection& sql, const Filter& filter, PlayerRecord& player);

}  // namespace pitlog
