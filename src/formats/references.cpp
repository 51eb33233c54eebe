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

bool holds_art(const fs::path& file) {
  try {
    const Portion portion = first_portion(file);
    return portion.kind == Portion::Kind::png || is_tiled(portion);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace carom
