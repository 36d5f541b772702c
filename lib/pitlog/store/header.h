// Tells pitlog's databases from other files by their first bytes.
//
// Closing any descriptor of a file drops all of a process's locks on it, and SQLite's locks are what keeps one writer
// from overwriting another's commits ("How To Corrupt An SQLite Database File", 2.2). So nothing but SQLite opens a
// file that may be an open database, or one of the files beside it. These functions look through SQLite, and whatever
// opens a path that a user gave asks `refuse_database_file` first.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace pitlog {

constexpr std::int64_t kApplicationId = 0x5069744C;  // "PitL"
/// The format that this version writes. schemas/ has a script for each format up to it.
constexpr int kDatabaseFormat = 3;
/// SQLite keeps files beside a database, whose names are its own with these after it.
constexpr std::array<std::string_view, 3> kSideFileEndings{"-wal", "-shm", "-journal"};

/// By its name alone.
bool is_side_file(const std::string& path);
/// Whether the file at `path` begins as an SQLite database does.
bool is_sqlite_file(const std::string& path);
/// For such a file, whether it is one of ours.
bool is_pitlog_database(const std::string& path);
/// Throws Error if it is a database or a side file of one.
void refuse_database_file(const std::string& path);

/// Throws Error unless this version can open a database with these numbers.
void check_identity(const std::string& path, std::int64_t application, std::int64_t format);
/// The same before SQLite sees the file: merely opening someone else's database may recover or checkpoint it.
void check_header(const std::string& path);

}  // namespace pitlog
