#include "pitlog/store/header.h"

#include <algorithm>
#include <filesystem>

#include "pitlog/store/sqlite.h"
#include "pitlog/support/file.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

namespace fs = std::filesystem;

// From SQLite's file format.
constexpr std::string_view kMagic{"SQLite format 3\0", 16};
constexpr std::size_t kHeaderBytes = 100;
constexpr std::size_t kUserVersionAt = 60;
constexpr std::size_t kApplicationIdAt = 68;

// SQLite keeps a descriptor of its own open for as long as any connection has a lock on that file. Until a statement
// runs, it takes no lock and changes nothing.
std::string header_of(const std::string& path) {
  if (is_side_file(path)) throw Error(say("{0} is a part of the database beside it; name the database itself", path));
  std::error_code unknown;
  if (fs::is_directory(path, unknown)) throw Error(say("cannot read {0}: it is a folder", path));
  const Connection connection(fs::absolute(path), SQLITE_OPEN_READONLY, path);
  sqlite3_file* file = nullptr;
  sqlite3_file_control(connection.handle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  std::error_code gone;  // the size is then the greatest, and the read comes short
  std::string header(std::min<std::uintmax_t>(fs::file_size(path, gone), kHeaderBytes), '\0');
  if (header.empty()) return header;
  const int status = file->pMethods->xRead(file, header.data(), static_cast<int>(header.size()), 0);
  if (status == SQLITE_IOERR_SHORT_READ) return "";  // a first transaction was just rolled back
  if (status != SQLITE_OK) throw_system_error("read", path);
  return header;
}

std::int64_t header_word(const std::string& header, std::size_t at) {
  std::int64_t word = 0;
  for (const char byte : header.substr(at, 4)) word = word << 8 | static_cast<unsigned char>(byte);
  return word;
}

}  // namespace

bool is_side_file(const std::string& path) {
  std::error_code ignored;
  const std::string real = fs::weakly_canonical(path, ignored);
  return std::ranges::any_of(kSideFileEndings, [&](std::string_view ending) {
    return real.ends_with(ending) && fs::is_regular_file(real.substr(0, real.size() - ending.size()), ignored);
  });
}

bool is_sqlite_file(const std::string& path) {
  std::error_code ignored;
  return path != "-" && fs::is_regular_file(path, ignored) && header_of(path).starts_with(kMagic);
}

bool is_pitlog_database(const std::string& path) {
  const std::string header = header_of(path);
  return header.size() == kHeaderBytes && header_word(header, kApplicationIdAt) == kApplicationId;
}

void refuse_database_file(const std::string& path) {
  if (is_sqlite_file(path)) throw Error(say("{0} is a database, which cannot be read as text", path));
}

void check_identity(const std::string& path, std::int64_t application, std::int64_t format) {
  if (application != kApplicationId || format < 1) {
    throw Error(say("{0} is an SQLite database, but not one of pitlog's; it is left as it is", path));
  }
  if (format > kDatabaseFormat) {
    throw Error(say("{0} is in format {1}, from a newer pitlog; this one reads up to format {2}. Upgrade pitlog", path,
                    format, kDatabaseFormat));
  }
}

void check_header(const std::string& path) {
  const std::string header = header_of(path);
  if (header.empty()) return;
  // A power cut in a first transaction may leave anything here, and its journal then empties the file again.
  const bool is_all_zeros = header.find_first_not_of('\0') == std::string::npos;
  if (is_all_zeros && fs::exists(fs::canonical(path).string() + "-journal")) return;
  if (!header.starts_with(kMagic)) {
    throw Error(
        say("{0} is not a pitlog database; it is left as it is. The database comes before the logs, as in `pitlog "
            "import club.db games.pgn`",
            path));
  }
  if (header.size() < kHeaderBytes) {
    throw DamagedDatabase(say("{0} is damaged: it is cut off within its header", path));
  }
  check_identity(path, header_word(header, kApplicationIdAt), header_word(header, kUserVersionAt));
}

}  // namespace pitlog
