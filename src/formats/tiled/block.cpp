#include "formats/tiled/block.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "formats/tiled/limits.hpp"
#include "support/base64.hpp"
#include "support/text.hpp"

namespace carom::tiled {
namespace {

Block block_format(const Document& document, const Node& layer) {
  Block block;
  const std::string_view encoding = layer.text("encoding");
  if (encoding == "base64") {
    block.encoding = Encoding::base64;
  } else if (encoding.empty() && document.syntax() == Syntax::xml) {
    block.encoding = Encoding::elements;
  } else if (!encoding.empty() && encoding != "csv") {
    document.fail(layer.field("encoding")->span.begin,
                  fmt::format("unknown encoding {}; use csv or base64", quote(encoding)));
  }
  constexpr std::array<std::string_view, 4> names{"", "zlib", "gzip", "zstd"};
  const std::string_view name = layer.text("compression");
  const auto index = std::ranges::find(names, name) - names.begin();
  if (index == std::ssize(names)) {
    document.fail(layer.field("compression")->span.begin,
                  fmt::format("unknown compression {}; use zlib, gzip or zstd", quote(name)));
  }
  block.compression = static_cast<Compression>(index);
  return block;
}

Area area_of(const Document& document, const Node& node) {
  const auto x = document.integer(node, "x", -max_coordinate, max_coordinate, 0);
  const auto y = document.integer(node, "y", -max_coordinate, max_coordinate, 0);
  return {x, y, x + document.integer(node, "width", 1, max_board_side),
          y + document.integer(node, "height", 1, max_board_side)};
}

/// Calls `take(gid, span)` for each number of a list with commas between them.
template <class Take>
void scan_numbers(const Document& document, Span span, Take take) {
  const std::string_view text = document.text().substr(0, span.end);
  bool separated = true;
  for (std::size_t at = span.begin; at < span.end;) {
    const char next = text[at];
    if (next == ',' && !separated) {
      separated = true;
      ++at;
    } else if (next == ' ' || next == '\n' || next == '\r' || next == '\t') {
      ++at;
    } else if (next == '&' && (text.substr(at, 5) == "&#13;" || text.substr(at, 5) == "&#xD;")) {
      at += 5;  // XML libraries write a carriage return so.
    } else {
      Gid gid = 0;
      const auto [end, error] = std::from_chars(&text[at], text.data() + text.size(), gid);
      if (error != std::errc{} || !separated) {
        document.fail(
            at, fmt::format("expected {}, not {}",
                            separated ? "a tile's number, from 0 to 4294967295" : "a comma",
                            quote(text.substr(at, text.find_first_of(",\r\n", at + 1) - at))));
      }
      const Span number{at, static_cast<std::size_t>(end - text.data())};
      take(gid, number);
      at = number.end;
      separated = false;
    }
  }
}

void read_base64(const Document& document, const Block& block, const Field& data,
                 const std::function<void(std::span<const Gid>)>& take) {
  try {
    std::array<Gid, piece_bytes / 4> gids;
    inflate(from_base64(data.value), block.compression, [&](std::string_view bytes) {
      if (bytes.size() % 4 != 0) throw Error("the data ends in the middle of a tile");
      const auto* byte = reinterpret_cast<const unsigned char*>(bytes.data());
      for (std::size_t i = 0; i < bytes.size() / 4; ++i, byte += 4) {
        gids[i] = byte[0] | Gid{byte[1]} << 8U | Gid{byte[2]} << 16U | Gid{byte[3]} << 24U;
      }
      take(std::span(gids).first(bytes.size() / 4));
    });
  } catch (const Error& error) {
    if (error.where().line > 0) throw;
    document.fail(data.span.begin, error.message());
  }
}

std::string tile_element(Gid gid) {
  return gid == 0 ? "<tile/>" : fmt::format(R"(<tile gid="{}"/>)", gid);
}

Splice change_base64(const Document& document, const Block& block,
                     const std::map<std::int64_t, Gid>& changes) {
  std::vector<Gid> gids;
  gids.reserve(block.area.width() * block.area.height());
  read_block(document, block,
             [&](std::span<const Gid> some) { gids.insert(gids.end(), some.begin(), some.end()); });
  for (const auto& [index, gid] : changes) gids[index] = gid;
  const Span span = block.node->field("data")->span;
  return {{document.text().find_first_not_of(white_space, span.begin),
           space_before(document.text(), span.end)},
          pack_tiles(gids, block.compression)};
}

}  // namespace

std::vector<Block> blocks_of(const Document& document, const Node& layer) {
  const Block format = block_format(document, layer);
  std::vector<Block> blocks;
  const auto add = [&](const Node& node) {
    blocks.push_back({&node, area_of(document, node), format.encoding, format.compression});
  };
  for (const Node& child : layer.children) {
    if (child.kind == "chunk") add(child);
  }
  const bool has_tiles = layer.field("data") != nullptr || !layer.tiles.empty();
  if (blocks.empty() && (has_tiles || !document.root().flag("infinite", false))) add(layer);
  return blocks;
}

void read_block(const Document& document, const Block& block,
                const std::function<void(std::span<const Gid>)>& take) {
  const std::int64_t cells = block.area.width() * block.area.height();
  std::int64_t count = 0;
  const auto wrong_count = [&](std::string_view found) {
    document.fail(*block.node,
                  fmt::format("this {} is {} wide and {} high, so it needs {}, but its "
                              "data holds {}",
                              block.node->kind, block.area.width(), block.area.height(),
                              counted(cells, "tile"), found));
  };
  const auto pass_on = [&](std::span<const Gid> gids) {
    count += std::ssize(gids);
    if (count > cells) wrong_count("more");
    take(gids);
  };
  std::vector<Gid> waiting;
  const auto add = [&](Gid gid, Span /*span*/) {
    waiting.push_back(gid);
    if (waiting.size() < piece_bytes) return;
    pass_on(waiting);
    waiting.clear();
  };

  const Field* data = block.node->field("data");
  if (block.encoding == Encoding::elements) {
    for (const GidElement& tile : block.node->tiles) add(tile.gid, {});
  } else if (data && block.encoding == Encoding::numbers) {
    scan_numbers(document, data->span, add);
  } else if (data) {
    read_base64(document, block, *data, pass_on);
  }
  pass_on(waiting);
  if (count < cells) wrong_count(std::to_string(count));
}

void for_each_run(const Document& document, const Block& block,
                  const std::function<void(Gid, const Area&)>& take) {
  std::int64_t x = block.area.left;
  std::int64_t y = block.area.top;
  read_block(document, block, [&](std::span<const Gid> gids) {
    for (auto first = gids.begin(); first != gids.end();) {
      const Gid gid = *first;
      const auto row_end = first + std::min<std::int64_t>(gids.end() - first, block.area.right - x);
      const auto end = std::find_if(first, row_end, [gid](Gid other) { return other != gid; });
      const std::int64_t right = x + (end - first);
      if (unflipped(gid) != 0) take(gid, {x, y, right, y + 1});
      x = right;
      if (x == block.area.right) {
        x = block.area.left;
        ++y;
      }
      first = end;
    }
  });
}

std::string pack_tiles(std::span<const Gid> gids, Compression compression) {
  std::string bytes(4 * gids.size(), '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<char>(gids[i / 4] >> (i % 4 * 8));
  }
  return to_base64(deflate(bytes, compression));
}

void change_tiles(const Document& document, const Block& block,
                  const std::map<std::int64_t, Gid>& changes, std::vector<Splice>& splices) {
  if (block.encoding == Encoding::base64) {
    splices.push_back(change_base64(document, block, changes));
  } else if (block.encoding == Encoding::elements) {
    for (const auto& [index, gid] : changes) {
      const std::size_t begin = block.node->tiles[index].offset;
      const std::size_t end = tag_end(document.text(), begin);
      std::string tag = tile_element(gid);
      if (document.text()[end - 2] != '/') tag.erase(tag.size() - 2, 1);
      splices.push_back({{begin, end}, tag});
    }
  } else {
    std::int64_t index = 0;
    auto next = changes.begin();
    scan_numbers(document, block.node->field("data")->span, [&](Gid /*old*/, Span span) {
      if (next != changes.end() && next->first == index++) {
        splices.push_back({span, std::to_string((next++)->second)});
      }
    });
  }
}

void add_chunk(const Document& document, const Block& first, const Area& area,
               std::span<const Gid> gids, std::vector<Splice>& splices) {
  std::string data;
  if (first.encoding == Encoding::base64) {
    data = pack_tiles(gids, first.compression);
  } else if (first.encoding == Encoding::elements) {
    for (const Gid gid : gids) data += tile_element(gid);
  } else {
    for (const Gid gid : gids) data.append(data.empty() ? "" : ",").append(std::to_string(gid));
  }
  std::string chunk;
  if (document.syntax() == Syntax::xml) {
    chunk = fmt::format(R"(<chunk x="{}" y="{}" width="{}" height="{}">{}</chunk>)", area.left,
                        area.top, area.width(), area.height(), data);
  } else {
    data = first.encoding == Encoding::base64 ? '"' + data + '"' : '[' + data + ']';
    chunk = fmt::format(R"({{"x":{}, "y":{}, "width":{}, "height":{}, "data":{}}},)", area.left,
                        area.top, area.width(), area.height(), data);
  }
  const std::size_t at = first.node->span.begin;
  const std::size_t indent = space_before(document.text(), at);
  splices.push_back({{at, at}, chunk.append(document.text().substr(indent, at - indent))});
}

std::size_t tag_end(std::string_view text, std::size_t offset) {
  std::size_t at = text.find_first_of("\"'>", offset);
  while (text[at] != '>') at = text.find_first_of("\"'>", text.find(text[at], at + 1) + 1);
  return at + 1;
}

std::size_t space_before(std::string_view text, std::size_t offset) {
  return text.find_last_not_of(white_space, offset - 1) + 1;
}

}  // namespace carom::tiled
