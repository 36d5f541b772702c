#include "pitlog/identity/account.h"

namespace pitlog {

ImportCounts& ImportCounts::operator+=(const ImportCounts& more) {
  read += more.read;
  imported += more.imported;
  changed += more.changed;
  duplicates += more.duplicates;
  deleted += more.deleted;
  rejected += more.rejected;
  removed += more.removed;
  return *this;
}

}  // namespace pitlog
