// Who may ask, and who may change anything.
//
// Every address begins with a token, which neither the machine's other users nor the sites that the user visits know.
// So it does not matter by what name or port a request came. A change also needs a header that another site cannot add
// to a POST without asking first, and that question gets no leave.
#pragma once

#include <string>

namespace pitlog::serve {

/// What a request says of where it is from. A header that is missing is empty.
struct Caller {
  std::string token;
  std::string host;
  std::string origin;
  std::string fetch_site;  ///< Sec-Fetch-Site
  bool has_own_header;     ///< X-Pitlog
};

/// Its checks throw Refused.
struct Gate {
  std::string listens_on;  ///< as the user gave it
  std::string token;
  bool read_only = false;

  /// For the page itself, to which another site may link.
  void admit(const Caller& caller) const;
  void admit_question(const Caller& caller) const;
  void admit_change(const Caller& caller) const;
};

/// 128 random bits, as text for an address. It is kept for the user, and is another for each database and for
/// `read_only`, so that a link lets nobody into more than it was given for.
std::string token_for(const std::string& database, bool read_only, bool makes_new);

}  // namespace pitlog::serve
