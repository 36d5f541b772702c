#include "pitlog/validate/fix.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "support/catch.h"

using namespace pitlog;

TEST_CASE("a log that grows while it is being fixed is left as it is") {
  const std::string path =
      std::filesystem::temp_directory_path() / ("pitlog-fix-" + std::to_string(::getpid()) + ".pgn");
  const std::string game = "[Rules \"kalah\"]\n1. 1 1 3. 2 *\n";
  std::ofstream(path) << game;
  const Settings settings;
  const InputFile file{path, &settings, false};
  Fix fix(file);
  CHECK(fix.games() == 1);
  std::ofstream(path, std::ios::app) << "[Rules \"kalah\"]\n";
  CHECK_THROWS_AS(fix.apply(), Error);
  CHECK(std::filesystem::file_size(path) == game.size() + 16);
  std::filesystem::remove(path);
}
