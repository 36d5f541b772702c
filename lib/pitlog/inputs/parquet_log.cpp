#include "pitlog/inputs/parquet_log.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>

#include "pitlog/records/formats/reader.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/spawn.h"

namespace pitlog {
namespace {

// Parquet is read from its end, which a pipe does not allow.
File copy_of(Input& input) {
  constexpr std::size_t kChunkBytes = std::size_t{1} << 20;
  File copy = File::scratch();
  const auto stream = input.stream();
  for (bool has_more = true; has_more;) {
    std::string chunk;
    has_more = read_up_to(*stream, chunk, kChunkBytes);
    copy.write(chunk);
  }
  return copy;
}

}  // namespace

std::unique_ptr<Input> read_parquet_log(Input& parquet) {
  const File copy = copy_of(parquet);
  File log = File::scratch();
  const File errors = File::scratch();
  const std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("pitlog-export");
  if (!std::filesystem::exists(program))
    throw UnreadableLog(say("Parquet is read by {0}, which cannot be run", program));
  const bool is_read = succeeds(spawn({program, std::string(kParquetAsLogArgument)}, Attachment::foreground,
                                      {copy.descriptor(), log.descriptor(), errors.descriptor()}));
  throw_if_interrupted();
  if (is_read) {
    ::lseek(log.descriptor(), 0, SEEK_SET);
    return std::make_unique<Input>(std::move(log));
  }
  std::string complaint(errors.size(), ' ');
  errors.read_at(0, complaint.data(), complaint.size());
  throw UnreadableLog(complaint.empty() ? say("this Parquet file cannot be read") : std::string(trim(complaint)));
}

}  // namespace pitlog
