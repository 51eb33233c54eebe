#include "formats/pack_writer.hpp"

#include "carom/formats.hpp"
#include "formats/tiled/tiled.hpp"

namespace carom {

void PackWriter::commit() {
#if CAROM_CODECS
  // Tiled draws a new map with these pictures. A map that goes to a pipe has no folder for them.
  if (!tiled_map_.empty() && file_.is_replacing()) {
    FileBatch sheets;
    tiled::add_tile_sheets(sheets, path_.parent_path(), tiled_map_);
    sheets.commit();
  }
#endif
  file_.commit();
}

void save(const Level& level, const std::filesystem::path& file) {
  const Format format = format_to_write(file);
  const std::string bytes = encode(level, format);
  PackWriter writer(file, format);
  writer.add_encoded(bytes);
  writer.commit();
}

}  // namespace carom
