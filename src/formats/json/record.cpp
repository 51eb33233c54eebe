// The keys that Carom keeps in a level's meta.
#include <fmt/format.h>

#include <vector>

#include "carom/campaign.hpp"
#include "formats/json/value.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

/// Calls `visit(key, value)` for each member. False if the meta is not an object.
template <class Visit>
bool for_each_member(const Level& level, Visit visit) {
  const std::string_view meta = trim(level.meta);
  if (meta.empty()) return true;
  const JsonOutline outline = outline_json(meta);
  if (!meta.starts_with('{') || !outline.error.empty() || outline.end != meta.size()) return false;
  const Source source{meta};
  JsonValue(source, meta, outline).members("an object", visit);
  return true;
}

}  // namespace

LevelRecord read_record(const Level& level) {
  LevelRecord record;
  for_each_member(level, [&](const JsonValue& key, const JsonValue& value) {
    const std::string name = key.string();
    const bool is_text = value.text().starts_with('"');
    if (name == "world" && is_text) record.world = value.string();
    if (name == "par") record.par = parse_integer(value.text());
    if (name == "route" && is_text) record.route = value.string();
    if (name == "difficulty") record.difficulty = parse_real(value.text());
  });
  return record;
}

void write_record(Level& level, const LevelRecord& record) {
  std::vector<std::pair<std::string, std::string>> fresh;
  const auto add_text = [&](const char* key, const std::optional<std::string>& text) {
    if (text) append_json_string(fresh.emplace_back(key, "").second, *text);
  };
  add_text("world", record.world);
  if (record.par) fresh.emplace_back("par", std::to_string(*record.par));
  add_text("route", record.route);
  if (record.difficulty)
    fresh.emplace_back("difficulty", fmt::format("{:.4f}", *record.difficulty));
  if (fresh.empty()) return;

  std::string members;
  const bool is_object = for_each_member(level, [&](const JsonValue& key, const JsonValue& value) {
    const auto own =
        std::ranges::find(fresh, key.string(), [](const auto& each) { return each.first; });
    members += fmt::format(",{}:{}", key.text(), own == fresh.end() ? value.text() : own->second);
    if (own != fresh.end()) fresh.erase(own);
  });
  if (!is_object) throw Error("the level's meta is not a JSON object, so it cannot take a record");
  for (const auto& [key, value] : fresh) members += fmt::format(R"(,"{}":{})", key, value);
  level.meta = '{' + members.substr(1) + '}';
}

}  // namespace carom
