#include "pitlog/support/encoding.h"

#include <iconv.h>
#include <uchardet.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "pitlog/support/ascii.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {

class Converter {
 public:
  Converter(const std::string& from, const std::string& to) : handle_(::iconv_open(to.c_str(), from.c_str())) {
    if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
      throw Error(say("there is no encoding {0}; try utf-8, utf-16, windows-1251 or windows-1252",
                      quote(to == "UTF-8" ? from : to)));
    }
  }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { ::iconv_close(handle_); }

  /// Takes what it can from `in` and returns the bytes written. `failure` is 0 or iconv's errno.
  std::size_t run(std::string_view& in, char* out, std::size_t room, int& failure) {
    char* from = const_cast<char*>(in.data());
    std::size_t left = in.size();
    std::size_t free = room;
    failure = ::iconv(handle_, &from, &left, &out, &free) == static_cast<std::size_t>(-1) ? errno : 0;
    in.remove_prefix(in.size() - left);
    return room - free;
  }

  /// Writes what is held back: a last letter that an accent might have followed, or a return to the first alphabet.
  std::size_t finish(char* out, std::size_t room) {
    std::size_t free = room;
    ::iconv(handle_, nullptr, nullptr, &out, &free);
    return room - free;
  }

 private:
  iconv_t handle_;
};

namespace {

constexpr std::size_t kWindow = std::size_t{1} << 16;

// UTF-16 or UTF-32, if the first bytes show that.
std::string wide_encoding_of(std::string_view head) {
  if (head.starts_with({"\xFF\xFE\0\0", 4})) return "UTF-32LE";
  if (head.starts_with({"\0\0\xFE\xFF", 4})) return "UTF-32BE";
  if (head.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (head.starts_with("\xFE\xFF")) return "UTF-16BE";
  std::array<std::size_t, 2> zeros{};
  head = head.substr(0, 1024);
  for (std::size_t i = 0; i < head.size(); ++i) zeros.at(i % 2) += head[i] == 0 ? 1 : 0;
  if (zeros[0] == 0 && zeros[1] > head.size() / 8) return "UTF-16LE";
  if (zeros[1] == 0 && zeros[0] > head.size() / 8) return "UTF-16BE";
  return "";
}

std::size_t code_unit_of(const std::string& encoding) {
  const std::string name = ascii_lower(encoding);
  if (name.starts_with("utf-32")) return 4;
  return name.starts_with("utf-16") ? 2 : 1;
}

// `text` begins with a byte above 127. Only the start of that word counts, so that a stray byte further on is a fault
// to report, and not another encoding. Two bytes of a code page can be UTF-8 by chance, but hardly four.
bool starts_as_utf8(std::string_view text) {
  const auto end = std::ranges::find_if(text, [](char c) { return static_cast<unsigned char>(c) < 128; });
  return find_invalid_utf8({text.begin(), end}) >= 4;
}

// Empty if it has no answer.
std::string guess_code_page(std::string_view text) {
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), &uchardet_delete);
  uchardet_handle_data(detector.get(), text.data(), text.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

}  // namespace

Decoder::Decoder(std::unique_ptr<Stream> source, const std::string& encoding) : source_(std::move(source)) {
  const std::string lower = ascii_lower(encoding);
  if (lower == "utf-8" || lower == "utf8") {
    choose("UTF-8");
  } else if (!lower.empty()) {
    choose(encoding);
  }
}

Decoder::~Decoder() = default;

void Decoder::choose(std::string encoding) {
  decided_ = true;
  encoding_ = std::move(encoding);
  converter_ = encoding_ == "UTF-8" ? nullptr : std::make_unique<Converter>(encoding_, "UTF-8");
}

void Decoder::look_ahead() {
  try {
    read_up_to(*source_, waiting_, kWindow);
  } catch (const DamagedStream&) {
    if (waiting_.empty()) throw;  // otherwise the source throws again, after the sound text is used
  }
}

std::size_t Decoder::read(char* buffer, std::size_t size) {
  if (!started_) {
    started_ = true;
    look_ahead();
    // A file that shows what it is overrules an --encoding meant for the others in its folder.
    if (std::string kind = wide_encoding_of(waiting_); !kind.empty()) choose(std::move(kind));
    if (waiting_.starts_with(kByteOrderMark)) choose("UTF-8");
  }
  if (converter_) return convert(buffer, size);
  const bool buffered = !waiting_.empty();
  const std::size_t got = buffered ? waiting_.copy(buffer, size) : source_->read(buffer, size);
  const std::size_t plain = decided_ ? got : ascii_prefix({buffer, got});
  if (buffered) {
    waiting_.erase(0, plain);
  } else {
    waiting_.assign(buffer + plain, got - plain);
  }
  if (plain > 0 || got == 0) return plain;
  look_ahead();
  const std::string_view sample = std::string_view(waiting_).substr(0, kWindow);
  const std::string guess = starts_as_utf8(sample) ? "" : guess_code_page(sample);
  choose(guess.empty() ? "UTF-8" : guess);
  guessed_ = converter_ != nullptr;
  return read(buffer, size);
}

std::size_t Decoder::convert(char* buffer, std::size_t size) {
  for (;;) {
    if (waiting_.size() < 16) look_ahead();
    if (waiting_.empty()) return converter_->finish(buffer, size);
    std::string_view in = waiting_;
    int failure = 0;
    std::size_t made = converter_->run(in, buffer, size, failure);
    if (made == 0 && failure != 0 && in.size() == waiting_.size()) {
      buffer[made++] = '\xFF';
      in.remove_prefix(std::min(in.size(), code_unit_of(encoding_)));
    }
    waiting_.erase(0, waiting_.size() - in.size());
    if (made > 0) return made;
  }
}

std::string encode(std::string_view text, const std::string& encoding) {
  if (encoding == "UTF-8") return std::string(text);
  std::string bytes(4 * text.size() + Stream::kSmallestRead, '\0');
  Converter converter("UTF-8", encoding);
  int failure = 0;
  const std::size_t size = converter.run(text, bytes.data(), bytes.size(), failure);
  if (failure != 0) throw Error(say("{0} cannot be written in {1}", quote(text), encoding));
  bytes.resize(size + converter.finish(bytes.data() + size, bytes.size() - size));
  return bytes;
}

void mend_line_ends(char* text, std::size_t size) {
  char* const end = text + size;
  while ((text = static_cast<char*>(std::memchr(text, '\r', static_cast<std::size_t>(end - text)))) != nullptr) {
    if (text + 1 == end || text[1] != '\n') *text = '\n';
    ++text;
  }
}

}  // namespace pitlog
