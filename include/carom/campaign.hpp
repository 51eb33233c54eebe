#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "carom/analyze.hpp"
#include "carom/generate.hpp"

namespace carom {

/// One part of a campaign.
struct CampaignWorld {
  /// Not empty, and no other world's. Its levels are "NAME 1", "NAME 2" and so on.
  std::string name;
  /// It must demand a difficulty with both ends. The first of its `count` levels is small and
  /// easy, and has the mechanics that no earlier world had. The others ramp up.
  GenerateRequest request;
};

/// Reads the JSON of a campaign, whose rooms must be written out in it. Throws Error.
[[nodiscard]] std::vector<CampaignWorld> parse_campaign(std::string_view text);
/// The same from a file, which may also name its rooms' files, starting from its own folder.
[[nodiscard]] std::vector<CampaignWorld> load_campaign(const std::filesystem::path& file);

/// As generate(), for one world after another. No two levels of the campaign are the same, and the
/// meta of each has its `world`. Throws Error, before any level, for a world that cannot be made.
GenerateResult generate_campaign(std::span<const CampaignWorld> worlds, const TakeLevel& take,
                                 const Control& control = {});

/// The keys that Carom may keep in a level's meta.
struct LevelRecord {
  std::optional<std::string> world;
  std::optional<std::int64_t> par;
  std::optional<std::string> route;
  std::optional<double> difficulty;

  friend bool operator==(const LevelRecord&, const LevelRecord&) = default;
};

/// A key that is missing, or has a value of another type, is unset. O(meta).
[[nodiscard]] LevelRecord read_record(const Level& level);
/// Writes what is set, and keeps the other keys. Throws Error if the meta is not a JSON object.
void write_record(Level& level, const LevelRecord& record);
/// Works out the par, a route and the difficulty, at the cost of analyze(). Nothing is set for an
/// unsolvable level, or at a limit.
[[nodiscard]] LevelRecord record_of(const Level& level, const Control& control = {});

/// What a designer asks of a pack as a whole.
struct PackDemands {
  /// Each level has a recorded par, and that is its par.
  bool recorded = false;
  /// No level is easier than the one before it, unless its recorded world is another.
  bool rising = false;
  /// No level is an earlier one, turned or flipped.
  bool distinct = false;

  friend bool operator==(const PackDemands&, const PackDemands&) = default;
};

/// Judges the levels of a pack, in order.
class PackCheck {
 public:
  explicit PackCheck(const PackDemands& demands) : demands_(demands) {}

  struct Failure {
    Demand demand;
    /// For people. The words may change.
    std::string reason;
  };
  /// The demands that the next level is proved to fail. O(cells).
  /// Throws Error under `rising` if the analysis left the difficulty out.
  [[nodiscard]] std::vector<Failure> add(const Level& level, const Analysis& analysis);

 private:
  PackDemands demands_;
  std::int64_t levels_ = 0;
  std::optional<std::string> world_;
  std::optional<double> difficulty_;
  /// The place in the pack, from 1, of the first level with each canonical_key().
  std::map<std::string, std::int64_t> places_;
};

}  // namespace carom
