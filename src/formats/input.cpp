#include "formats/input.hpp"

#include <utf8/checked.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <tuple>
#include <utility>

#include "formats/foreign.hpp"
#include "formats/png/maze.hpp"
#include "support/ascii.hpp"

namespace carom {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t chunk_size = std::size_t{1} << 16U;
constexpr std::size_t least_read = std::size_t{1} << 12U;
// Small enough that the search for line ends finds the bytes still in cache.
constexpr std::size_t most_read = std::size_t{1} << 18U;

/// The size of a code unit, as the byte-order mark names it.
std::size_t unit_size(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return 4;
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ? 2 : 1;
}

template <class Unit>
std::basic_string<Unit> units_of(std::string_view bytes) {
  if (bytes.size() % sizeof(Unit) != 0) throw utf8::not_enough_room();
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const std::size_t byte = (bytes[0] == '\xFF' ? at : ~at) % sizeof(Unit);
    units[at / sizeof(Unit)] |= Unit{static_cast<unsigned char>(bytes[at])} << (8 * byte);
  }
  return units;
}

bool ends_lines_with_cr(std::string_view text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), chunk_size));
  return line.find_first_not_of("\r \t", line.find('\r')) != std::string_view::npos;
}

/// Waits for one byte, then takes all that has come. sgetn() alone would wait for a full buffer.
std::size_t read_available(std::streambuf& stream, char* buffer, std::size_t size) {
  constexpr int end = std::char_traits<char>::eof();
  if (stream.in_avail() <= 0 && stream.sgetc() == end) return 0;
  if (const std::streamsize available = stream.in_avail(); available > 0) {
    return static_cast<std::size_t>(
        stream.sgetn(buffer, std::min(available, static_cast<std::streamsize>(size))));
  }
  std::size_t got = 0;
  for (int byte = 0; got < size && byte != '\n' && (byte = stream.sbumpc()) != end;) {
    buffer[got++] = static_cast<char>(byte);
  }
  return got;
}

}  // namespace

std::string to_utf8(std::string bytes, const std::string& name) {
  try {
    if (unit_size(bytes) == 2) bytes = utf8::utf16to8(units_of<char16_t>(bytes));
    if (unit_size(bytes) == 4) bytes = utf8::utf32to8(units_of<char32_t>(bytes));
  } catch (const utf8::exception&) {
    throw Error("this UTF-16 or UTF-32 text is damaged or cut short; save it as UTF-8", {name});
  }
  if (ends_lines_with_cr(bytes)) {
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      if (bytes[at] == '\r' && bytes[at + 1] != '\n') bytes[at] = '\n';
    }
  }
  return bytes;
}

/// Memory from realloc(), which grows a large block without copying it or touching the new part.
struct Input::Chunk {
  struct Free {
    void operator()(char* data) const { std::free(data); }
  };

  std::unique_ptr<char, Free> data;
  std::size_t capacity = 0;
};

Input::Input(const std::filesystem::path& file)
    : name_(file.string()), file_(std::make_shared<std::ifstream>(file, std::ios::binary)) {
  const std::error_code cause(errno, std::generic_category());
  // Some libraries open a folder and read it as empty.
  if (std::error_code unknown; std::filesystem::is_directory(file, unknown)) {
    throw Error("cannot read the file: Is a directory", {name_});
  }
  if (file_->fail()) throw Error("cannot open the file: " + cause.message(), {name_});
  stream_ = file_->rdbuf();
}

Input::Input(std::istream& stream, std::string name)
    : name_(std::move(name)), stream_(stream.rdbuf()) {
  if (stream.fail()) throw Error("cannot read the input: its stream has failed", {name_});
}

Input::Input(std::string_view bytes, std::string name) : name_(std::move(name)), pending_(bytes) {}

void Input::make_room() {
  // Once part of a chunk is taken, other threads may be reading it, so it must stay where it is.
  const bool is_whole = chunk_ && pending_.data() == chunk_->data.get();
  std::shared_ptr<Chunk> chunk = is_whole ? chunk_ : std::make_shared<Chunk>();
  const std::size_t capacity = pending_.size() + std::max(pending_.size() / 2, chunk_size);
  void* data = capacity < pending_.size() ? nullptr : std::realloc(chunk->data.get(), capacity);
  if (data == nullptr) throw Error("the level does not fit in memory", where());
  std::ignore = chunk->data.release();
  chunk->data.reset(static_cast<char*>(data));
  chunk->capacity = capacity;
  if (!is_whole) std::ranges::copy(pending_, chunk->data.get());
  pending_ = {chunk->data.get(), pending_.size()};
  owner_ = chunk_ = std::move(chunk);
}

bool Input::read_more() {
  if (stream_ == nullptr) return false;
  const auto used = [&] { return between(chunk_->data.get(), end_of(pending_)).size(); };
  if (!chunk_ || chunk_->capacity - used() < least_read) make_room();
  std::size_t got = 0;
  try {
    got = read_available(*stream_, chunk_->data.get() + used(),
                         std::min(chunk_->capacity - used(), most_read));
  } catch (const std::ios_base::failure& failure) {
    throw Error(std::string(file_ ? "cannot read the file: " : "cannot read the input: ") +
                    failure.code().message(),
                {name_});
  }
  if (got == 0) stream_ = nullptr;
  pending_ = {pending_.data(), pending_.size() + got};
  return got > 0;
}

void Input::start() {
  started_ = true;
  while (pending_.size() < png::signature.size() &&
         (png::signature.starts_with(pending_) || pending_.size() < 4) && read_more()) {
  }
  if (pending_.starts_with(png::signature)) return;
  const auto is_binary = [&] { return contains(pending_.substr(0, least_read), '\0'); };
  if (unit_size(pending_) > 1 || (!is_binary() && ends_lines_with_cr(pending_))) {
    while (read_more()) {
    }
    const auto text =
        std::make_shared<std::string>(to_utf8(std::string(std::exchange(pending_, {})), name_));
    pending_ = *text;
    owner_ = text;
    chunk_.reset();
  }
  if (pending_.starts_with("\xEF\xBB\xBF")) pending_.remove_prefix(3);
  if (is_binary()) {
    stream_ = nullptr;
    const char* advice = advice_on_foreign_format(std::exchange(pending_, {}), name_);
    throw Error(advice != nullptr ? advice
                                  : "this is neither text nor a PNG picture; save text as UTF-8 "
                                    "(UTF-16 needs a byte-order mark), a spreadsheet as CSV and a "
                                    "picture as PNG",
                where());
  }
}

bool Input::more() {
  if (started_) return read_more();
  start();
  return !pending_.empty() || read_more();
}

std::string_view Input::line_at(std::size_t offset) {
  if (!started_) start();
  for (std::size_t searched = offset;;) {
    const std::size_t end = pending_.find('\n', searched);
    if (end != std::string_view::npos) return pending_.substr(offset, end + 1 - offset);
    searched = pending_.size();
    if (!read_more()) return pending_.substr(offset);
  }
}

void Input::skip(std::size_t size) {
  position_.advance_over(pending_.substr(0, size));
  pending_.remove_prefix(size);
}

Excerpt Input::take(std::size_t size) {
  Excerpt excerpt{owner_, pending_.substr(0, size), position_};
  skip(size);
  return excerpt;
}

Excerpt Input::take_all() {
  while (more()) {
  }
  return take(pending_.size());
}

std::string read_file(const std::filesystem::path& file) {
  Input input(file);
  input.started_ = true;
  return std::string(input.take_all().text);
}

}  // namespace carom
