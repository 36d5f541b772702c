#include "pitlog/serve/gate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <array>
#include <cassert>
#include <filesystem>

#include "pitlog/serve/request.h"
#include "pitlog/support/file.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/user_state.h"

namespace pitlog::serve {
namespace {

// The time that it takes does not tell how much of a guess was right.
bool is_same_secret(std::string_view guess, std::string_view secret) {
  if (guess.size() != secret.size()) return false;
  int differences = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) differences |= guess[i] ^ secret[i];
  return differences == 0;
}

Refused from_another_site() { return {Status::forbidden, say("requests from other sites are refused")}; }

}  // namespace

void Gate::admit(const Caller& caller) const {
  assert(!token.empty());
  if (is_same_secret(caller.token, token)) return;
  throw Refused(Status::forbidden, say("this needs the whole link that `pitlog serve` printed"));
}

void Gate::admit_question(const Caller& caller) const {
  admit(caller);
  // "none" is an address that the user typed. Programs send neither header.
  const bool is_own_fetch =
      caller.fetch_site.empty() || caller.fetch_site == "same-origin" || caller.fetch_site == "none";
  const bool is_own_origin = caller.origin.empty() || caller.origin == "http://" + caller.host;
  if (!is_own_fetch || !is_own_origin) throw from_another_site();
}

void Gate::admit_change(const Caller& caller) const {
  admit_question(caller);
  if (!caller.has_own_header) throw from_another_site();
  if (read_only) throw Refused(Status::forbidden, say("this server was started with --read-only"));
}

std::string token_for(const std::string& database, bool read_only, bool makes_new) {
  const std::string path = std::filesystem::weakly_canonical(std::filesystem::absolute(database));
  const std::string name = user_state::name_for(read_only ? "read-only-token" : "token", path);
  std::array<unsigned char, 16> bytes{};
  std::string token = user_state::read(name);
  if (token.size() == 2 * bytes.size() && !makes_new) return token;
  if (::getentropy(bytes.data(), bytes.size()) != 0) throw_system_error("make", "a token");
  token = fmt::format("{:02x}", fmt::join(bytes, ""));
  try {
    user_state::write(name, token);
  } catch (const Error& error) {
    // The old token would come back at the next start.
    if (!user_state::read(name).empty()) throw;
    notify(say("the link will be another next time: {0}", error.what()));
  }
  return token;
}

}  // namespace pitlog::serve
