// Writes a file whole or not at all.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>
#include <system_error>

namespace carom {

/// Streams to a new file beside the target, which replaces the target at commit(). Until then the
/// target is untouched. A symbolic link is followed and an existing file keeps its mode. A pipe or
/// device, such as /dev/stdout, is written directly. Every call throws Error if it fails.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path target);
  /// Discards whatever was not committed.
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  /// Buffered. Once it has failed, commit() fails too.
  void write(std::string_view bytes);
  /// Ends the writing ahead of commit(), which then only renames.
  void close();
  void commit();

  /// False for a pipe or a device.
  [[nodiscard]] bool is_replacing() const { return !destination_.empty(); }

 private:
  /// Throws the error in errno, or an earlier one.
  void check(bool succeeded);
  void check(std::error_code error);

  std::filesystem::path target_;
  /// The target with its links followed. Empty when writing directly.
  std::filesystem::path destination_;
  std::filesystem::path temporary_;
  std::FILE* file_ = nullptr;
  std::error_code error_;
};

void write_file(const std::filesystem::path& target, std::string_view bytes);

}  // namespace carom
