#include "render/terminal/text_grid.hpp"

#include <algorithm>
#include <cstddef>

#include "support/text.hpp"

namespace carom::render {

std::string inked(std::string_view text, Ink ink, bool colour) {
  if (!colour) ink = {.underlined = ink.underlined};
  if (ink == Ink{} || text.empty()) return std::string(text);
  std::string out = "\x1b[0";
  if (ink.bold) out += ";1";
  if (ink.underlined) out += ";4";
  if (ink.colour != 0) out += ";38;5;" + std::to_string(ink.colour);
  if (ink.background != 0) out += ";48;5;" + std::to_string(ink.background);
  out += 'm';
  out += text;
  return out + "\x1b[0m";
}

int characters_in(std::string_view text) {
  return static_cast<int>(std::ranges::count_if(
      text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }));
}

std::string first_characters(std::string_view text, int count) {
  std::size_t size = 0;
  for (; count > 0; --count) size += utf8_length(text.substr(size));
  return std::string(text.substr(0, size));
}

std::string in_ascii(std::string_view text) {
  // Each character is followed by its stand-in. The rest are corners and crossings.
  constexpr std::string_view pairs =
      "║|═=│|─-↑|↓|←-→-┄.┆:↔~↕~┅\"┇\"▲^▼v◄<►>╱/╲\\⇑A⇓V⇐(⇒)⇕I⇔H△M▽W◁{▷}◇N"
      "◆*≈%⚷k±s◎o▐|▌|┊:∷Z■$□T▣B▪;†!↖\\↘\\↗/↙/░,▒:▓%";
  std::string plain;
  while (!text.empty()) {
    const std::string_view glyph = text.substr(0, std::max<std::size_t>(1, utf8_length(text)));
    text.remove_prefix(glyph.size());
    if (glyph.size() == 1) {
      plain += glyph;
    } else {
      const std::size_t place = pairs.find(glyph);
      plain += place == std::string_view::npos ? '+' : pairs[place + glyph.size()];
    }
  }
  return plain;
}

TextGrid::TextGrid(int width, int height)
    : width_(width), height_(height), glyphs_(static_cast<std::size_t>(width) * height) {}

TextGrid::Glyph& TextGrid::at(int x, int y) {
  if (x < 0 || x >= width_ || y < 0 || y >= height_) return spare_;
  return glyphs_[static_cast<std::size_t>(y) * width_ + x];
}

void TextGrid::put(int x, int y, std::string_view glyph, Ink ink) {
  at(x, y).text = glyph;
  at(x, y).ink = ink;
}

void TextGrid::join(Cell spot, Direction way, std::span<const std::string_view, 16> glyphs,
                    Ink ink) {
  put(spot.col, spot.row, glyphs[at(spot.col, spot.row).links |= link(way)], ink);
}

void TextGrid::write(int x, int y, std::string_view text, Ink ink) {
  for (std::size_t size = 0; (size = utf8_length(text)) > 0; text.remove_prefix(size)) {
    put(x++, y, text.substr(0, size), ink);
  }
}

std::vector<std::string> TextGrid::lines(bool colour, bool ascii) const {
  std::vector<std::string> lines;
  for (auto glyph = glyphs_.begin(); glyph != glyphs_.end();) {
    std::string& line = lines.emplace_back();
    for (const auto end = glyph + width_; glyph != end;) {
      const Ink ink = glyph->ink;
      std::string run;
      for (; glyph != end && glyph->ink == ink; ++glyph) run += glyph->text;
      line += inked(ascii ? in_ascii(run) : run, ink, colour);
    }
  }
  return lines;
}

}  // namespace carom::render
