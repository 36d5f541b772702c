// libFuzzer's entry point. The environment variable PITLOG_FUZZ names the target; see tests/fuzz/run.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "fuzz/target.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const target = std::getenv("PITLOG_FUZZ");
  const std::string fault =
      pitlog::testing::try_input(target != nullptr ? target : "any", {reinterpret_cast<const char*>(data), size});
  if (fault.empty()) return 0;
  std::fprintf(stderr, "%s\n", fault.c_str());
  std::abort();
}
