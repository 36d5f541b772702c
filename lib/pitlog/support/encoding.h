// Text in any encoding, as UTF-8.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "pitlog/support/stream.h"

namespace pitlog {

class Converter;

/// Decodes a stream. A byte order mark stays in the text, and what cannot be decoded becomes a byte that is not UTF-8,
/// so that the reader can name its place.
///
/// With no encoding given, UTF-32 is known by its mark, and UTF-16 by that or its zero bytes. Otherwise the text is
/// UTF-8 if its first bytes above 127 are. If not, it is what uchardet says.
class Decoder final : public Stream {
 public:
  /// `encoding` is a name that iconv knows, or empty. Throws Error for an unknown one.
  Decoder(std::unique_ptr<Stream> source, const std::string& encoding);
  ~Decoder() override;

  std::size_t read(char* buffer, std::size_t size) override;
  bool pauses() override { return waiting_.empty() && source_->pauses(); }

  /// As far as the text read so far shows.
  [[nodiscard]] const std::string& encoding() const { return encoding_; }
  [[nodiscard]] bool guessed() const { return guessed_; }

 private:
  void choose(std::string encoding);
  void look_ahead();
  std::size_t convert(char* buffer, std::size_t size);

  std::unique_ptr<Stream> source_;
  std::string waiting_;  // read from the source and not yet decoded
  std::string encoding_ = "UTF-8";
  std::unique_ptr<Converter> converter_;
  bool started_ = false;
  bool decided_ = false;
  bool guessed_ = false;
};

/// `text` in `encoding`. Throws Error if it has a character that the encoding lacks.
std::string encode(std::string_view text, const std::string& encoding);

/// Turns each CR that no LF follows into an LF. CRLF stays, so offsets into the text do not move.
void mend_line_ends(char* text, std::size_t size);

}  // namespace pitlog
