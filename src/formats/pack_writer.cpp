#include "formats/pack_writer.hpp"

#include "carom/formats.hpp"
#include "formats/tiled/tiled.hpp"

namespace carom {

void PackWriter::commit() {
#if CAROM_CODECS
  std::error_code unknown;
  const std::filesystem::path sheet = path_.parent_path() / tiled::tile_sheet_name;
  // Tiled draws a new map with this picture. A map that goes to a pipe has no folder for it.
  if ((format_ == Format::tmx || format_ == Format::tmj) && file_.is_replacing() &&
      !std::filesystem::exists(sheet, unknown)) {
    write_file(sheet, tiled::tile_sheet());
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
