// Finds where each level of an input begins and ends, and what format it is in. It does as little
// as it can, since the levels of a pack are found on one thread and parsed on many.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "carom/formats.hpp"
#include "formats/grid/grid.hpp"
#include "formats/input.hpp"
#include "formats/json/value.hpp"
#include "formats/ldtk/project.hpp"
#include "formats/text/lines.hpp"
#include "formats/text/text.hpp"

namespace carom {

/// One level's worth of input.
struct Portion {
  enum class Kind : std::uint8_t {
    text,
    json,
    moving_ai,
    png,
    tiled,
    game_id,
    sokoban,
    ldtk,
    fault
  };

  Kind kind = Kind::text;
  Excerpt excerpt;
  SharedSymbols symbols;
  TextShape shape;
  /// Of JSON, if finding its end took a parse.
  std::optional<JsonOutline> outline;
  /// Why a `fault` is no level.
  const char* fault = nullptr;
  /// The rows of a Sokoban level, inside `excerpt`.
  std::string_view board;
  /// An LDtk level is this one of the project's.
  std::shared_ptr<const ldtk::Project> project;
  std::size_t index = 0;

  /// Throws Error. `trace` is left empty unless the level came from a grid of symbols.
  [[nodiscard]] Level parse(std::string_view file, const ReadOptions& options,
                            GridTrace* trace = nullptr) const;
};

class Splitter {
 public:
  /// `options` must outlive the splitter. Throws Error for a bad legend.
  Splitter(Input input, const ReadOptions& options);

  /// An input with no level gives one fault. Throws Error if it cannot be read any further.
  [[nodiscard]] std::optional<Portion> next();

 private:
  enum class Mode : std::uint8_t {
    unknown,
    text,
    json,
    json_array,
    game_ids,
    sokoban,
    ldtk,
    finished
  };

  std::optional<Portion> first();
  std::optional<Portion> first_in_lines();
  std::optional<Portion> first_or_advice();
  Portion take(Portion::Kind kind, std::size_t size);
  Portion take_rest(Portion::Kind kind);
  Portion fault(const char* message, std::size_t size);
  /// The offset of the first byte from `offset` on that is not white space, or npos.
  std::size_t find_token(std::size_t offset);
  bool starts_game_ids(std::size_t offset);
  std::optional<Portion> next_game_id();
  std::optional<Portion> next_ldtk();

  // In json/split.cpp.
  std::optional<Portion> next_json();
  std::optional<Portion> next_in_array();
  std::size_t end_of_bad_json(std::size_t error);

  // In sokoban/split.cpp.
  bool starts_sokoban();
  std::optional<Portion> next_sokoban();

  // In text/split.cpp.
  struct Preamble;
  std::optional<Portion> next_text();
  LineKind read_preamble(Preamble& preamble);
  LineKind classify_at(std::size_t offset, const SymbolTable& symbols);
  void skip_titles(std::size_t size);
  std::size_t end_of_rows(std::size_t offset, const SymbolTable& symbols);
  std::size_t end_of_list(std::size_t offset);

  Input input_;
  const ReadOptions& options_;
  SharedSymbols symbols_;
  Mode mode_ = Mode::unknown;
  std::int64_t found_ = 0;
  std::shared_ptr<const ldtk::Project> project_;
  /// Each JSON level so far was one line, so a line that ends too soon is a bad level by itself.
  bool is_json_lines_ = false;
  /// The line before the pending text was the last row of a grid.
  bool follows_rows_ = false;
  /// Of the first row of the last grid, in bytes.
  std::size_t last_width_ = 0;
};

/// The only level of an input. Throws Error if there are more.
[[nodiscard]] Portion only_portion(Splitter& splitter, std::string_view file);

}  // namespace carom
