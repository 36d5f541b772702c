// Reads logs that were written for people, by a regular expression for each thing that they tell.
#pragma once

#include <memory>
#include <string>

#include "pitlog/records/read_options.h"

namespace pitlog {

/// Throws Error unless RE2 takes `regex`.
void check_pattern(const std::string& regex);

/// Throws NotALog if there is no pattern but that for a game.
std::unique_ptr<Reader> make_prose_reader(const ReadOptions& options);

}  // namespace pitlog
