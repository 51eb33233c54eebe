#include "formats/foreign.hpp"

#include "support/ascii.hpp"

namespace carom {
namespace {

/// Each field before `advice` is a list of marks between bars, any one of which tells the format.
struct ForeignFormat {
  std::string_view starts;
  std::string_view holds;
  std::string_view extensions;
  const char* advice;
  /// The advice is to rename the file, so it is not for one that already has such a name.
  std::string_view advised_extensions;
};

constexpr ForeignFormat foreign_formats[] = {
    {"P1\n|P2\n|P3\n|P4\n|P5\n|P6\n|P7\n|P1\r|P2\r|P3\r|P1 |P2 |P3 |P4 |P5 |P6 ", "", "",
     "this is a Netpbm picture (PBM, PGM or PPM); save it as PNG, as 'pnmtopng map.pgm > map.png' "
     "does"},
    {"", "occupied_thresh:|free_thresh:", "",
     "this is the YAML of a ROS map, which only names its picture; save that picture as PNG, and "
     "read it with --legend grid=pixels, --from and --to"},
    {"\x93NUMPY", "", ".npz",
     "this is a NumPy file (.npy or .npz); in Python, pass the array from numpy.load() to "
     "carom.from_array(), or write it as CSV with numpy.savetxt()"},
    {"MATLAB |\x89HDF|PAR1|\x80\x04\x95|\x80\x05\x95", "", "",
     "this is a MATLAB, HDF5, Parquet or pickle file; write its array as CSV, or pass it to "
     "carom.from_array() in Python"},
    {"", "!DriftingDroids_game!", "",
     "this is a saved game of DriftingDroids; open it there, and give Carom the game ID that it "
     "shows, such as 0765+42+2E21BD0F+93"},
    {"", R"("LDtk Project JSON"|"layerInstances")", "",
     "this looks like an LDtk file; end its name in .ldtk, or .ldtkl for one level",
     ".ldtk|.ldtkl"},
    {"[gd_scene|%YAML 1.1\n%TAG !u!", R"("ogmoVersion")", "",
     "this is a Godot, Unity or Ogmo scene, which Carom does not read; export its tiles as CSV or "
     "as a Tiled map"},
    {"ncols|NCOLS", "", "",
     "this is an Esri ASCII raster; remove the lines above its numbers, and say what those mean "
     "with --legend"},
    {"", "<SokobanLevels", ".slc", "this is a Sokoban pack in XML; export it as .xsb or .sok"},
    {"", "", ".xsb|.sok",
     "found no Sokoban board; one is drawn with # @ + $ * and ., and is read with no --legend"},
    {"\xFF\xD8\xFF|GIF8|II*|%PDF-", "WEBPVP8|<svg", ".bmp|.tif|.tiff|.heic|.avif",
     "this is a picture or a document in another format than PNG; save the maze as PNG"},
    {"{\\rtf", "<html|<HTML", "", "this is rich text or a web page; save the level as plain text"},
    {"PK\3\4|\xD0\xCF\x11\xE0|\x1F\x8B|\x28\xB5\x2F\xFD", "", "",
     "this is neither text nor a PNG picture, but an archive or an office file; unpack it, or save "
     "a spreadsheet as CSV"},
};

template <class Matches>
bool any_mark(std::string_view marks, const Matches& matches) {
  while (!marks.empty()) {
    const std::string_view mark = marks.substr(0, marks.find('|'));
    if (matches(mark)) return true;
    marks.remove_prefix(std::min(mark.size() + 1, marks.size()));
  }
  return false;
}

/// A line that starts with a number and names a map, perhaps under "version 1".
bool is_scenario(std::string_view text) {
  if (lower_case(text.substr(0, 7)) == "version") take_line(text);
  std::string_view line = take_line(text);
  return only_digits(take_word(line, ",;")) && line.find(".map") != std::string_view::npos;
}

}  // namespace

const char* advice_on_foreign_format(std::string_view bytes, std::string_view file_name) {
  const std::string_view head = bytes.substr(0, 1024);
  const std::string name = lower_case(file_name);
  const auto is_extension = [&](std::string_view mark) { return name.ends_with(mark); };
  for (const ForeignFormat& format : foreign_formats) {
    if (any_mark(format.advised_extensions, is_extension)) continue;
    if (any_mark(format.starts, [&](auto mark) { return head.starts_with(mark); }) ||
        any_mark(format.holds, [&](auto mark) { return head.find(mark) < head.size(); }) ||
        any_mark(format.extensions, is_extension)) {
      return format.advice;
    }
  }
  return is_scenario(head) ? "this is a Moving AI scenario, not a level; name its map, and give "
                             "the scenario with --queries FILE or --queries -"
                           : nullptr;
}

}  // namespace carom
