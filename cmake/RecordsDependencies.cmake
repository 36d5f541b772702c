# What pitlog::records links. The installed package reads this file too.
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(pitlog_c REQUIRED QUIET IMPORTED_TARGET GLOBAL libzstd libxxhash libutf8proc)
set(PITLOG_RECORDS_DEPENDENCIES Threads::Threads fmt::fmt simdjson::simdjson ZLIB::ZLIB PkgConfig::pitlog_c)
