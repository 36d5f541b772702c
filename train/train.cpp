// Makes the net of a family of rules. Usage: pitlog-train RULES BATCHES FILE
#include "pitlog/support/file.h"
#include "training.h"

using namespace pitlog;

int main(int argc, char** argv) {
  try {
    if (argc != 4) throw std::runtime_error("usage: pitlog-train RULES BATCHES FILE");
    const RuleSet rules = RuleSet::parse(argv[1]);
    const auto net = std::make_unique<Net>();
    net->pits = rules.pits();
    (rules.game() == Game::kalah ? train_for_kalah : train_for_sowing)(rules, std::stoi(argv[2]), *net);
    AtomicFile out(argv[3]);
    out.file().write({reinterpret_cast<const char*>(net.get()), sizeof(Net)});
    out.commit();
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "pitlog-train: {}\n", error.what());
    return 2;
  }
}
