// Where generated levels go: standard output, the file of -o, and the picture.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "carom/generate.hpp"
#include "formats/pack_output.hpp"
#include "limits.hpp"
#include "pictures.hpp"

namespace carom::cli {

/// The flags that generate and campaign share.
struct MakingFlags {
  std::vector<std::string> exclude;
  bool record = false;
  std::string output;
  std::optional<Format> format;
  bool json = false;
  Pictures pictures;
  LimitFlags limits;

  void add_to(Command& command);
  /// The canonical_key() of every level of the --exclude packs. Throws Error.
  [[nodiscard]] std::vector<std::string> excluded_keys() const;
};

class Destination {
 public:
  /// For so many levels, which keep the art of the room in `input`, if there is one. Throws Error
  /// if the file of -o cannot hold them.
  Destination(MakingFlags& flags, std::int64_t count, const InputFlags& input);

  /// Writes the levels that `make` hands over, and says how the work ended.
  Exit fill(const std::function<GenerateResult(const TakeLevel&, const Control&)>& make);

 private:
  void open_file(const InputFlags& input);
  void add(Generated made);
  void finish();

  MakingFlags& flags_;
  std::int64_t count_;
  Format format_;
  std::optional<RoomArt> room_;
  std::optional<PackOutput> file_;
  std::int64_t printed_ = 0;
};

}  // namespace carom::cli
