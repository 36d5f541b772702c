// Reads Parquet through pitlog-export. Arrow brings its own C++ library and is slow to load, so no other tool links it.
#pragma once

#include <memory>
#include <string_view>

#include "pitlog/records/input.h"

namespace pitlog {

/// With this as its only argument, pitlog-export turns the Parquet file on its input into a log on its output.
constexpr std::string_view kParquetAsLogArgument = "--internal-parquet-as-log";

/// That log, in a scratch file. Throws UnreadableLog.
std::unique_ptr<Input> read_parquet_log(Input& parquet);

}  // namespace pitlog
