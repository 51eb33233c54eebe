#include "support/atomic_file.hpp"

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "carom/error.hpp"
#include "support/platform.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

/// Where the links lead, or nothing if they name a descriptor that is open already. That may be a
/// regular file, as /dev/stdout is after `>>`, and yet must not be replaced.
fs::path follow_links(fs::path file) {
  for (std::error_code error; !error;) {
    const fs::path folder = fs::canonical(fs::absolute(file, error).parent_path(), error);
    if (folder == "/dev/fd" || (folder.string().starts_with("/proc/") && folder.filename() == "fd"))
      return {};
    const fs::path next = fs::read_symlink(file, error);
    if (!error) file = folder / next;
  }
  return file;
}

}  // namespace

AtomicFile::AtomicFile(fs::path target) : target_(std::move(target)) {
  std::error_code error;
  const fs::file_status old = fs::status(target_, error);
  const bool exists = fs::exists(old);
  if (error != std::errc::no_such_file_or_directory) check(error);
  if (!exists || fs::is_regular_file(old)) destination_ = follow_links(target_);
  if (is_replacing()) {
    // Renaming would get round a file's write protection.
    check(!exists || platform::may_write(destination_));
    temporary_ =
        destination_.parent_path() / (".carom-" + std::to_string(std::random_device()()) + ".tmp");
  }
  file_ = is_replacing() ? platform::create_file(temporary_) : platform::open_to_append(target_);
  check(file_ != nullptr);
  if (exists && is_replacing()) platform::copy_ownership(destination_, file_);
}

AtomicFile::~AtomicFile() {
  if (file_ != nullptr) std::fclose(file_);
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void AtomicFile::write(std::string_view bytes) {
  check(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file_) == 1);
}

void AtomicFile::close() {
  if (file_ == nullptr) return;
  check(std::fflush(file_) == 0);
  check(!is_replacing() || platform::sync(file_));
  check(std::fclose(std::exchange(file_, nullptr)) == 0);
}

void AtomicFile::commit() {
  close();
  std::error_code error;
  if (is_replacing() && !error_) fs::rename(temporary_, destination_, error);
  check(error);
  temporary_.clear();
}

void AtomicFile::check(bool succeeded) {
  check(succeeded ? std::error_code() : std::error_code(errno, std::generic_category()));
}

void AtomicFile::check(std::error_code error) {
  if (error) error_ = error;
  if (error_) throw Error("cannot write the file: " + error_.message(), {target_.string()});
}

void write_file(const fs::path& target, std::string_view bytes) {
  AtomicFile file(target);
  file.write(bytes);
  file.commit();
}

}  // namespace carom
