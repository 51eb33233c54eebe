// Writes several files, all or none.
#pragma once

#include <deque>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/atomic_file.hpp"

namespace carom {

/// Each file is written beside its target, and commit() renames them all. Until then no target is
/// touched, and the folders that were made go again with the batch. Calls throw Error if they fail.
class FileBatch {
 public:
  FileBatch() = default;
  ~FileBatch();
  FileBatch(const FileBatch&) = delete;
  FileBatch& operator=(const FileBatch&) = delete;

  /// Makes any folders that it needs.
  void add(const std::filesystem::path& target, std::string_view bytes);
  /// Without regard to case, as on Windows and macOS.
  [[nodiscard]] bool holds(const std::filesystem::path& target) const;
  /// If a rename fails, the error says how many files are in place.
  void commit();

 private:
  std::deque<AtomicFile> files_;
  std::set<std::string> names_;
  std::vector<std::filesystem::path> new_folders_;
};

}  // namespace carom
