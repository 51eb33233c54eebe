#include "formats/references.hpp"

#include "formats/queries.hpp"
#include "formats/splitter.hpp"
#include "formats/tiled/map.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

Portion first_portion(const fs::path& file) {
  const ReadOptions plain;
  return *Splitter(Input(file), plain).next();
}

bool is_tiled(const Portion& portion) {
  return portion.kind == Portion::Kind::tiled ||
         (portion.kind == Portion::Kind::json &&
          portion.excerpt.text.find("\"tilesets\"") != std::string_view::npos);
}

}  // namespace

std::vector<fs::path> files_used_by(const fs::path& file, const fs::path& name) {
  try {
    if (is_scenario_file(name)) return {find_map(name, *QueryReader(file).next())};
    const Portion portion = first_portion(file);
    if (portion.project) return portion.project->parts();
    if (!is_tiled(portion)) return {};
#if CAROM_CODECS
    return tiled::Map(portion.excerpt.text, name).parts();
#else
    return {};
#endif
  } catch (const Error&) {
    return {};
  }
}

bool is_tiled_map(const fs::path& file) {
  try {
    return is_tiled(first_portion(file));
  } catch (const Error&) {
    return false;
  }
}

bool holds_art(const fs::path& file) {
  try {
    const Portion portion = first_portion(file);
    return portion.kind == Portion::Kind::png || portion.project || is_tiled(portion);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace carom
