// Changes to the text of a map, apart from its tiles.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "formats/tiled/block.hpp"

namespace carom::tiled {

/// Adds the splices that take these children out of an object layer.
void remove_objects(const Document& document, const Node& layer,
                    const std::set<const Node*>& objects, std::vector<Splice>& splices);

/// Adds the splices that make each relative reference name the same file from `target`.
void move_references(const Document& document, const std::filesystem::path& target,
                     std::vector<Splice>& splices);

/// A splice that lies within an earlier one is dropped.
[[nodiscard]] std::string apply_splices(std::string_view text, std::vector<Splice> splices);

}  // namespace carom::tiled
