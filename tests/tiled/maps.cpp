#include "maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "formats/symbols.hpp"

namespace carom::test {

const std::string cave_tileset =
    R"(<tileset firstgid="1" name="cave" tilewidth="16" tileheight="16">
<tile id="0" type="floor"/><tile id="1" type="wall"/><tile id="2" class="Bedrock"/>
<tile id="3" type="rough"/><tile id="4" type="pit"/><tile id="5" type="start"/>
<tile id="6" type="goal"/></tileset>)";

std::string tmx(int width, int height, const std::string& body, const std::string& attributes,
                const std::string& tileset) {
  return fmt::format(
      "<map width=\"{}\" height=\"{}\" tilewidth=\"16\" tileheight=\"16\" {}>\n{}\n{}\n</map>\n",
      width, height, attributes, tileset, body);
}

std::string tmj(int width, int height, const std::string& layers, const std::string& members) {
  return fmt::format(R"({{"width":{}, "height":{}, "tilewidth":16, "tileheight":16, {}
"tilesets":[{{"firstgid":1, "name":"cave", "tiles":[{{"id":0, "type":"floor"}},
  {{"id":1, "class":"wall"}}]}}],
"layers":[{}]}})",
                     width, height, members, layers);
}

std::string layer(const std::string& name, const std::string& rows, const std::string& attributes) {
  const auto height = std::ranges::count(rows, ' ') + 1;
  const auto width = std::ranges::count(rows, ',') / height + 1;
  std::string csv;
  for (const char c : rows) csv += c == ' ' ? std::string(",\n") : std::string(1, c);
  return fmt::format(
      R"(<layer name="{}" width="{}" height="{}" {}><data encoding="csv">{}</data></layer>)", name,
      width, height, attributes, csv);
}

std::string objects(const std::string& body, const std::string& attributes) {
  return fmt::format(R"(<objectgroup name="Things" {}>{}</objectgroup>)", attributes, body);
}

Level read_map(const std::string& text, const ReadOptions& options) {
  return tiled::read(text, "map", options);
}

ReadOptions noting(std::vector<std::string>& notes, const std::string& legend) {
  return {
      legend, {}, [&notes](const Location&, std::string_view note) { notes.emplace_back(note); }};
}

std::string drawn(const Level& level) {
  const int stride = level.board.cols() + 1;
  std::string text;
  for (int row = 0; row < level.board.rows(); ++row) {
    for (int col = 0; col < level.board.cols(); ++col)
      text += symbol_of(level.board.tile({row, col}));
    text += ' ';
  }
  for (const Goal& goal : level.goals) text[goal.at.row * stride + goal.at.col] = 'G';
  for (const Piece& piece : level.pieces) text[piece.at.row * stride + piece.at.col] = 'S';
  text.pop_back();
  return text;
}

std::string error_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::string map_error(const std::string& text, const ReadOptions& options) {
  return error_of([&] { read_map(text, options); });
}

std::string contents_of(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

Folder::Folder() {
  std::string name = std::filesystem::temp_directory_path() / "carom-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void Folder::add(const std::string& name, const std::string& text) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << text;
}

}  // namespace carom::test
