// Checks values of Kalah's start a second way. docs/solutions.md has the method.
#include <chrono>
#include <iostream>
#include <map>
#include <regex>
#include <string>
#include <vector>

#include "numbering.h"
#include "solver_witness.h"
#include "walk.h"

namespace {

constexpr const char* kUsage = R"(Usage: pitlog-proof RULES ENDGAME-SEEDS CLAIM...
RULES is kalah, kalah-home or kalah-empty, with :seeds=1 to :seeds=6. ENDGAME-SEEDS is from 0 to 32.
A claim is South's lead after a first move, such as 3=+8, or that of the start, such as start=0.
The status is 0 if every claim holds, 1 if one is refuted, and 2 if they were not checked.)";

std::smatch parts_of(const std::string& word, const char* pattern) {
  std::smatch parts;
  if (!std::regex_match(word, parts, std::regex(pattern))) {
    throw std::invalid_argument("cannot read '" + word + "'\n" + kUsage);
  }
  return parts;
}

proof::Claim claim_in(const std::string& word) {
  const std::smatch parts = parts_of(word, "(?:start|([1-6]))=([-+]?[0-9]{1,2})");
  return {parts[1].matched ? std::optional(std::stoi(parts[1]) - 1) : std::nullopt, std::stoi(parts[2])};
}

void check(const std::vector<std::string>& words) {
  using proof::Capture;
  if (words.size() < 3) throw std::invalid_argument(kUsage);
  const std::map<std::string, Capture> captures{
      {"kalah", Capture::own}, {"kalah-home", Capture::any}, {"kalah-empty", Capture::empty}};
  const std::smatch rules = parts_of(words[0], "(kalah|kalah-home|kalah-empty):seeds=([1-6])");
  const Capture capture = captures.at(rules[1]);
  const int endgame_seeds = std::stoi(parts_of(words[1], "[12]?[0-9]|3[0-2]")[0]);
  std::vector<proof::Claim> claims;
  for (std::size_t i = 2; i < words.size(); ++i) claims.push_back(claim_in(words[i]));

  const auto began = std::chrono::steady_clock::now();
  const auto seconds = [&] { return (std::chrono::steady_clock::now() - began) / std::chrono::seconds(1); };
  const auto witness = proof::solver_witness(words[0], endgame_seeds);
  const proof::Endgames endgames(capture, endgame_seeds, *witness);
  std::cout << "All " << proof::boards_up_to(endgame_seeds) << " endgames hold, after " << seconds() << " s."
            << std::endl;
  proof::check_claims(capture, std::stoi(rules[2]), claims, endgames, *witness, std::cout);
  std::cout << "Every claim holds, after " << seconds() << " s.\n";
}

}  // namespace

int main(int count, char** words) {
  try {
    check({words + 1, words + count});
  } catch (const proof::Refuted& refutation) {
    std::cout << "Refuted: " << refutation.what() << ".\n";
    return 1;
  } catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 2;
  }
}
