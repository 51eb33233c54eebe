#include "support/file_batch.hpp"

#include <fmt/format.h>

#include "carom/error.hpp"
#include "support/ascii.hpp"

namespace carom {
namespace {

std::string folded_name(const std::filesystem::path& file) {
  return lower_case(file.lexically_normal().generic_string());
}

}  // namespace

FileBatch::~FileBatch() {
  files_.clear();
  // This removes only those that are empty.
  for (std::error_code ignored; !new_folders_.empty(); new_folders_.pop_back()) {
    std::filesystem::remove(new_folders_.back(), ignored);
  }
}

void FileBatch::add(const std::filesystem::path& target, std::string_view bytes) {
  if (!names_.insert(folded_name(target)).second) {
    throw Error("two levels would be written to this one file", {target.string()});
  }
  std::filesystem::path folder;
  for (const std::filesystem::path& part : target.parent_path()) {
    std::error_code error;
    folder /= part;
    if (std::filesystem::is_directory(folder, error)) continue;
    if (std::filesystem::create_directory(folder, error)) new_folders_.push_back(folder);
    if (error) throw Error("cannot make the folder: " + error.message(), {folder.string()});
  }
  AtomicFile& file = files_.emplace_back(target);
  file.write(bytes);
  file.close();
}

bool FileBatch::holds(const std::filesystem::path& target) const {
  return names_.contains(folded_name(target));
}

void FileBatch::commit() {
  for (std::size_t done = 0; done < files_.size(); ++done) {
    try {
      files_[done].commit();
    } catch (const Error& error) {
      throw Error(fmt::format("{}; only the first {} of {} files were written", error.message(),
                              done, files_.size()),
                  error.where());
    }
  }
}

}  // namespace carom
