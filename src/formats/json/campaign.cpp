// Reads the file of a campaign.
#include "carom/campaign.hpp"

#include <array>

#include "carom/names.hpp"
#include "formats/json/fields.hpp"
#include "formats/json/json.hpp"
#include "formats/notation.hpp"
#include "support/path.hpp"
#include "support/random.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

/// What the campaign gives for these holds for each world that does not give its own.
constexpr std::array<std::string_view, 14> shared_keys{
    "size",  "room",   "levels",   "difficulty", "moves",  "mechanics", "symmetry",
    "walls", "pieces", "no_traps", "no_deaths",  "unique", "decoys",    "seed"};

std::vector<std::string_view> keys_with(std::vector<std::string_view> keys) {
  keys.insert(keys.end(), shared_keys.begin(), shared_keys.end());
  keys.insert(keys.end(), setting_keys.begin(), setting_keys.end());
  return keys;
}

/// "2..5" as it is, or the same from a number or from [least, most], where null is an open end.
std::string range_in(const JsonValue& value) {
  if (*value.place() == '"') return value.string();
  if (*value.place() != '[') return std::string(value.text());
  std::vector<std::string> ends;
  value.items("a list", [&](const JsonValue& end) {
    ends.emplace_back(end.text() == "null" ? "" : end.text());
  });
  if (ends.size() != 2) value.fail_expecting(R"(a range such as "2..5" or [2, 5])");
  return ends[0] + ".." + ends[1];
}

bool flag_in(const JsonValue& value) {
  if (value.text() != "true" && value.text() != "false") value.fail_expecting("true or false");
  return value.text() == "true";
}

class WorldReader {
 public:
  /// With no folder, a room cannot be a file.
  WorldReader(const Source& source, const JsonFields& campaign, const JsonValue& world,
              const std::optional<fs::path>& folder)
      : source_(source),
        campaign_(campaign),
        value_(world),
        own_(
            world,
            R"(a world such as {"name": "Lake", "size": "8x8", "levels": 10, "difficulty": "1..5"})",
            keys_with({"name"})),
        folder_(folder) {}

  CampaignWorld read(std::uint64_t index) {
    CampaignWorld world{own_["name"].string(), {.room = read_room()}};
    GenerateRequest& request = world.request;
    Demands& demands = request.demands;
    Settings settings;
    for (const std::string_view key : setting_keys) {
      if (const JsonValue* value = find(key)) read_setting(source_, key, *value, settings);
    }
    request.room.settings.override_with(settings);
    request.count = required("levels").integer();
    if (request.count < 1) required("levels").fail("a world needs at least 1 level");

    const JsonValue& difficulty = required("difficulty");
    parse(difficulty, [&](const std::string& text) { parse_difficulty(text, demands); });
    if (!demands.min_difficulty || !demands.max_difficulty) {
      difficulty.fail("a world ramps from one difficulty to another, so give both, as in 2..5");
    }
    parse("moves", [&](const std::string& text) { parse_moves(text, demands); });
    parse("walls", [&](const std::string& text) { parse_walls(text, request); });
    parse("symmetry", [&](const std::string& text) { request.symmetry = parse_symmetry(text); });
    if (const JsonValue* list = find("mechanics")) {
      list->items(R"(a list such as ["pit:2", "gem"])", [&](const JsonValue& item) {
        parse(item, [&](const std::string& text) { parse_mechanic(text, request.mechanics); });
      });
    }
    for (const auto& [key, flag] : {std::pair("no_traps", &demands.no_traps),
                                    {"no_deaths", &demands.no_deaths},
                                    {"unique", &demands.unique},
                                    {"decoys", &request.decoys}}) {
      if (const JsonValue* value = find(key)) *flag = flag_in(*value);
    }
    if (const JsonValue* pieces = find("pieces")) {
      if (pieces->integer() < 1 || pieces->integer() > std::int64_t{max_generate_pieces}) {
        pieces->fail(fmt::format("a generated level has 1 to {} pieces", max_generate_pieces));
      }
      request.pieces = static_cast<int>(pieces->integer());
    }
    parse("seed", [&](const std::string& text) { request.seed = parse_seed(text); });
    if (own_.find("seed") == nullptr) request.seed = Random(request.seed, index).next();
    return world;
  }

 private:
  [[nodiscard]] const JsonValue* find(std::string_view key) const {
    const JsonValue* own = own_.find(key);
    return own != nullptr ? own : campaign_.find(key);
  }
  [[nodiscard]] const JsonValue& required(std::string_view key) const {
    const JsonValue* value = find(key);
    return value != nullptr ? *value : own_[key];
  }

  template <class Parse>
  void parse(const JsonValue& value, const Parse& take) const {
    const std::string text = range_in(value);
    source_.placing(value.place(), [&] { take(text); });
  }
  template <class Parse>
  void parse(const char* key, const Parse& take) const {
    if (const JsonValue* value = find(key)) parse(*value, take);
  }

  [[nodiscard]] Level read_room() const {
    const bool is_own = own_.find("size") != nullptr || own_.find("room") != nullptr;
    const JsonValue* size = (is_own ? own_ : campaign_).find("size");
    const JsonValue* room = (is_own ? own_ : campaign_).find("room");
    if (size != nullptr && room != nullptr) size->fail("give a size or a room, not both");
    if (size != nullptr) {
      const std::string text = size->string(R"(a size such as "8x8")");
      return source_.placing(size->place(), [&] {
        const auto [rows, cols] = parse_size(text);
        return Level{Board(rows, cols)};
      });
    }
    if (room == nullptr) value_.fail(R"(this world needs a size, such as "8x8", or a room)");
    const bool is_object = *room->place() == '{';
    const std::string text =
        is_object ? std::string(room->text()) : room->string("a file's name, or a level");
    const bool is_file = !is_object && !contains(text, '\n');
    if (is_file && !folder_)
      room->fail("a campaign that is not a file cannot name one; write the room out");
    try {
      return is_file ? load(*folder_ / to_path(text)) : carom::parse(text);
    } catch (const Error& error) {
      room->fail(fmt::format("in this room: {}", error.what()));
    }
  }

  const Source& source_;
  const JsonFields& campaign_;
  JsonValue value_;
  JsonFields own_;
  const std::optional<fs::path>& folder_;
};

std::vector<CampaignWorld> read_campaign(std::string bytes, const std::string& file,
                                         const std::optional<fs::path>& folder) {
  const std::string text = to_utf8(std::move(bytes), file);
  const Source source{text, file};
  const JsonOutline outline = outline_json(text);
  const JsonFields campaign(JsonValue(source, text, outline),
                            R"(a campaign such as {"worlds": [...]})", keys_with({"worlds"}));
  std::vector<CampaignWorld> worlds;
  campaign["worlds"].items("a list of worlds", [&](const JsonValue& world) {
    worlds.push_back(WorldReader(source, campaign, world, folder).read(worlds.size()));
  });
  return worlds;
}

}  // namespace

std::vector<CampaignWorld> parse_campaign(std::string_view text) {
  return read_campaign(std::string(text), "", std::nullopt);
}

std::vector<CampaignWorld> load_campaign(const fs::path& file) {
  return read_campaign(read_file(file), file.string(), file.parent_path());
}

}  // namespace carom
