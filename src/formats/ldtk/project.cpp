#include "formats/ldtk/project.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "support/path.hpp"
#include "support/text.hpp"

namespace carom::ldtk {
namespace {

namespace fs = std::filesystem;

/// A longer name has no meaning.
constexpr std::size_t max_name_bytes = 256;

void check_size(std::uintmax_t bytes, const std::string& file) {
  if (bytes <= max_file_bytes) return;
  throw Error(fmt::format("an LDtk file may have up to {} MiB; have LDtk save levels separately",
                          max_file_bytes >> 20U),
              {file});
}

Excerpt read_part(const fs::path& file) {
  std::error_code error;
  // It fails for a pipe or a device too, which might never end.
  const std::uintmax_t bytes = fs::file_size(file, error);
  if (error) {
    throw Error("cannot read this part of the LDtk project: " + error.message(), {file.string()});
  }
  check_size(bytes, file.string());
  return Input(file).take_all();
}

JsonOutline outline_of(const Source& source) {
  check_size(source.text.size(), std::string(source.file));
  return outline_json(source.text);
}

/// LDtk's names have only letters, digits and underscores, so Door_red is door:red, and
/// Goal__Rough is goal+rough.
std::optional<Meaning> from_name(std::string_view name) {
  if (name.size() > max_name_bytes) return std::nullopt;
  std::string words;
  bool has_colon = false;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (name.substr(at, 2) == "__") {
      words += '+';
      has_colon = false;
      ++at;
    } else {
      const bool is_colon = name[at] == '_' && !lower_case(words).ends_with("arrow");
      words += is_colon && !std::exchange(has_colon, true) ? ':' : name[at];
    }
  }
  // A single letter is too likely to be meant otherwise.
  if (words.size() < 2) return std::nullopt;
  try {
    return parse_meaning(words);
  } catch (const Error&) {
    const bool is_plural = to_lower(name.back()) == 's' && to_lower(name[name.size() - 2]) != 's';
    return is_plural ? from_name(name.substr(0, name.size() - 1)) : std::nullopt;
  }
}

std::array<std::string, 4> keys_of_value(const std::string& layer, std::int64_t value,
                                         const std::string& name) {
  return {fmt::format("{}:{}", layer, value), name, std::to_string(value), "layer:" + layer};
}

}  // namespace

bool has_ldtk_extension(const fs::path& file) {
  const std::string extension = lower_case(file.extension().string());
  return extension == ".ldtk" || extension == ".ldtkl";
}

bool is_ldtk(std::string_view json, const fs::path& file) {
  return json.starts_with(R"("__header__")") || json.starts_with(R"("iid")") ||
         json.starts_with(R"("jsonVersion")") || has_ldtk_extension(file);
}

Document::Document(Excerpt whole, std::string name)
    : text(std::move(whole)),
      file(std::move(name)),
      source{text.text, file, text.begin},
      outline(outline_of(source)),
      root(source, text.text, outline) {}

Document::Document(const fs::path& path) : Document(read_part(path), path.string()) {}

std::optional<JsonValue> find(const JsonValue& object, std::string_view key) {
  std::optional<JsonValue> found;
  object.members("an object, as LDtk writes here", [&](const JsonValue& name, JsonValue value) {
    if (name.raw_string("a key") == key && value.text() != "null") found = value;
  });
  return found;
}

JsonValue get(const JsonValue& object, std::string_view key) {
  if (const std::optional<JsonValue> value = find(object, key)) return *value;
  object.fail(fmt::format("the key '{}' is missing; save the project with LDtk 1.0 or later", key));
}

std::vector<JsonValue> list(const JsonValue& object, std::string_view key) {
  std::vector<JsonValue> items;
  if (const std::optional<JsonValue> value = find(object, key)) {
    value->items("a list", [&](const JsonValue& item) { items.push_back(item); });
  }
  return items;
}

std::string text(const JsonValue& object, std::string_view key) {
  const std::optional<JsonValue> value = find(object, key);
  return value ? value->string() : "";
}

fs::path resolve(const fs::path& project, const std::string& reference) {
  return (project.parent_path() / to_path(reference)).lexically_normal();
}

Project::Project(Excerpt whole, std::string name, const ReadOptions& options)
    : document_(std::move(whole), std::move(name)), legend_(options.legend) {
  const JsonValue& root = document_.root;
  if (!find(root, "defs") && find(root, "layerInstances")) {
    // Only the project names the values. LDtk keeps NAME.ldtk's levels in the folder NAME.
    const fs::path folder = fs::absolute(to_path(document_.file)).lexically_normal().parent_path();
    owner_ = std::make_unique<const Document>(fs::path(folder) += ".ldtk");
    levels_.push_back({root, text(root, "identifier")});
  } else {
    add_levels(root, "");
    const std::vector<JsonValue> worlds = list(root, "worlds");
    for (const JsonValue& world : worlds) {
      add_levels(world, worlds.size() > 1 ? text(world, "identifier") + '/' : "");
    }
  }
  if (levels_.empty()) root.fail("this LDtk project has no level");
  if (const Meaning* empty = legend_.find("") ? legend_.find("") : legend_.find("0")) {
    if (!empty->is_plain_tile()) {
      throw Error("in the legend: an empty cell can only be a kind of tile, such as floor or pit");
    }
    empty_ = empty->tile;
  }
  check_legend(read_definitions(options), options);
  const auto chosen = chosen_.find("IntGrid");
  const auto grids =
      chosen != chosen_.end()
          ? std::ssize(chosen->second)
          : std::ranges::count_if(values_, [](auto& layer) { return !layer.second.empty(); });
  if (grids > 1 && empty_ != Tile::floor && legend_.other() != nullptr &&
      *legend_.other() == Meaning{}) {
    throw Error(
        "beside this empty, other=floor could hide a wall in a lower layer; name the floor's "
        "values and use other=ignore",
        {document_.file});
  }
}

void Project::add_levels(const JsonValue& world, const std::string& prefix) {
  for (const JsonValue& level : list(world, "levels")) {
    const bool follows = !levels_.empty() && levels_.back().json.place() < level.place();
    TextPosition begin = follows ? levels_.back().begin : document_.text.begin;
    begin.advance_over(between(
        follows ? levels_.back().json.place() : begin_of(document_.text.text), level.place()));
    const std::string file = text(level, "externalRelPath");
    const bool is_inside = file.empty() || find(level, "layerInstances");
    levels_.push_back({level, prefix + text(level, "identifier"), begin,
                       is_inside ? fs::path() : resolve(to_path(document_.file), file)});
  }
}

std::vector<std::string> Project::read_definitions(const ReadOptions& options) {
  const JsonValue defs = get(definitions().root, "defs");
  std::vector<std::string> keys;
  std::vector<std::string> layers;
  for (const JsonValue& layer : list(defs, "layers")) {
    const std::string type = text(layer, "__type");
    if (type != "IntGrid" && type != "Entities") continue;
    const std::string& name = layers.emplace_back(text(layer, "identifier"));
    keys.push_back("layer:" + name);
    if (std::ranges::count(options.layers, name) > 0) chosen_[type].push_back(name);
    std::map<std::int64_t, std::string>& values = values_[name];
    for (const JsonValue& value : list(layer, "intGridValues")) {
      if (type != "IntGrid") break;
      const std::int64_t number = get(value, "value").integer();
      values[number] = text(value, "identifier");
      std::ranges::copy(keys_of_value(name, number, values[number]), std::back_inserter(keys));
    }
  }
  for (const JsonValue& entity : list(defs, "entities")) {
    keys.push_back(text(entity, "identifier"));
    for (const JsonValue& tag : list(entity, "tags")) keys.push_back(tag.string());
  }
  for (const std::string& name : options.layers) {
    if (std::ranges::count(layers, name) > 0) continue;
    defs.fail(fmt::format("no IntGrid or entity layer is called {}; there are {}", quote(name),
                          printable(fmt::to_string(fmt::join(layers, ", ")))));
  }
  return keys;
}

void Project::check_legend(const std::vector<std::string>& keys, const ReadOptions& options) const {
  std::set<const Meaning*> matched{legend_.find(""), legend_.find("0")};
  std::set<std::string_view> names;
  for (const std::string& key : keys) {
    matched.insert(legend_.find(key));
    if (!key.empty() && !only_digits(key) && names.size() < 40) names.insert(key);
  }
  for (const Legend::Entry& entry : legend_.entries()) {
    if (matched.contains(&entry.meaning)) continue;
    const std::string text = fmt::format(
        "the legend's {} matches nothing in this project, which has {}",
        quote(entry.is_range ? fmt::format("{}{}-{}", entry.key, entry.first, entry.last)
                             : entry.key),
        printable(fmt::to_string(fmt::join(names, ", "))));
    // With a slip in it, "Solid=wall,other=floor" would give levels with no walls.
    if (legend_.other() != nullptr) throw Error(text, {document_.file});
    if (options.note) options.note({document_.file}, text);
  }
}

std::vector<fs::path> Project::parts() const {
  std::vector<fs::path> files;
  if (owner_) files.push_back(to_path(owner_->file));
  for (const LevelEntry& level : levels_) {
    if (!level.file.empty()) files.push_back(level.file);
  }
  for (const JsonValue& tileset : list(get(definitions().root, "defs"), "tilesets")) {
    files.push_back(resolve(to_path(project_file()), text(tileset, "relPath")));
  }
  return files;
}

bool Project::reads(const JsonValue& layer) const {
  const auto chosen = chosen_.find(text(layer, "__type"));
  return chosen == chosen_.end() ||
         std::ranges::count(chosen->second, text(layer, "__identifier")) > 0;
}

const std::map<std::int64_t, std::string>& Project::values(const JsonValue& layer) const {
  const auto found = values_.find(text(layer, "__identifier"));
  if (found == values_.end()) layer.fail("the LDtk project does not define this layer");
  return found->second;
}

const Meaning* Project::in_legend(std::span<const std::string> keys) const {
  for (const std::string& key : keys) {
    if (const Meaning* meaning = key.empty() ? nullptr : legend_.find(key)) return meaning;
  }
  return nullptr;
}

std::optional<Meaning> Project::of_value(const JsonValue& layer, std::int64_t value) const {
  const std::string layer_name = text(layer, "__identifier");
  const auto found = values(layer).find(value);
  const std::string name = found == values(layer).end() ? "" : found->second;
  if (const Meaning* given = in_legend(keys_of_value(layer_name, value, name))) return *given;
  // A ladder in the layer Walls is no wall, nor need two values with no names be alike.
  if (auto own = from_name(name.empty() && values(layer).size() == 1 ? layer_name : name)) {
    return own;
  }
  if (legend_.other() == nullptr) return std::nullopt;
  // `other=floor` sweeps up decoration too, so it must not hide a wall that lies beneath.
  return *legend_.other() == Meaning{} && empty_ == Tile::floor ? Meaning{.ignore = true}
                                                                : *legend_.other();
}

std::optional<Meaning> Project::of_entity(const JsonValue& layer, const JsonValue& entity,
                                          const std::string& label) const {
  const std::string name = text(entity, "__identifier");
  std::vector<std::string> keys{name};
  for (const JsonValue& tag : list(entity, "__tags")) keys.push_back(tag.string());
  keys.push_back("layer:" + text(layer, "__identifier"));
  if (const Meaning* given = in_legend(keys)) return *given;
  constexpr std::array<std::string_view, 6> named{"start", "goal",   "key",
                                                  "door",  "switch", "portal"};
  const bool takes_label = !label.empty() && std::ranges::count(named, lower_case(name)) > 0;
  const std::optional<Meaning> labelled =
      takes_label ? from_name(name + '_' + label) : std::nullopt;
  return labelled ? labelled : from_name(name);
}

}  // namespace carom::ldtk
