#include "formats/splitter.hpp"

#include <new>

#include "carom/ricochet.hpp"
#include "formats/foreign.hpp"
#include "formats/format.hpp"
#include "formats/json/json.hpp"
#include "formats/ldtk/level.hpp"
#include "formats/moving_ai.hpp"
#include "formats/png/maze.hpp"
#include "formats/sokoban/sokoban.hpp"
#include "formats/tiled/tiled.hpp"
#include "support/ascii.hpp"
#include "support/path.hpp"

namespace carom {
namespace {

SharedSymbols symbols_of(const ReadOptions& options) {
  try {
    return symbols_under(Legend(options.legend));
  } catch (const Error& error) {
    throw Error("bad --legend: " + error.message());
  }
}

Level read_with_codec([[maybe_unused]] bool is_png, const Source& source) {
#if CAROM_CODECS
  return is_png ? png::read_maze(source.text, source.file, *source.options)
                : tiled::read(source.text, to_path(source.file), *source.options);
#else
  source.fail(begin_of(source.text), "this build of Carom cannot read PNG files or Tiled maps");
#endif
}

}  // namespace

Level Portion::parse(std::string_view file, const ReadOptions& options, GridTrace* trace) const {
  const Source source{excerpt.text, file, excerpt.begin, &options};
  try {
    switch (kind) {
      case Kind::text:
        return read_text(source, shape, symbols, trace);
      case Kind::moving_ai:
        return read_moving_ai(source, symbols->given(), trace);
      case Kind::json:
        if (std::optional<Level> level =
                outline ? read_json(source, *outline, symbols, trace)
                        : read_json(source, outline_json(source.text), symbols, trace)) {
          return *std::move(level);
        }
        break;
      case Kind::sokoban:
        return sokoban::read(source, board, trace);
      case Kind::ldtk:
        return ldtk::OpenLevel(*project, index).level(options);
      case Kind::game_id:
        return source.placing(begin_of(source.text), [&] {
          return ricochet::make_level(ricochet::parse_game_id(source.text));
        });
      case Kind::fault:
        source.fail(begin_of(trim(source.text)), fault);
      case Kind::png:
      case Kind::tiled:
        break;
    }
    return read_with_codec(kind == Kind::png, source);
  } catch (const std::bad_alloc&) {
    source.fail(begin_of(source.text), "the level does not fit in memory");
  }
}

Splitter::Splitter(Input input, const ReadOptions& options)
    : input_(std::move(input)), options_(options), symbols_(symbols_of(options)) {}

Portion Splitter::take(Portion::Kind kind, std::size_t size) {
  return {kind, input_.take(size), symbols_};
}

Portion Splitter::take_rest(Portion::Kind kind) {
  mode_ = Mode::finished;
  return {kind, input_.take_all(), symbols_};
}

Portion Splitter::fault(const char* message, std::size_t size) {
  return {.kind = Portion::Kind::fault, .excerpt = input_.take(size), .fault = message};
}

std::size_t Splitter::find_token(std::size_t offset) {
  for (;; ++offset) {
    while (offset >= input_.pending().size()) {
      if (!input_.more()) return std::string_view::npos;
    }
    if (!is_space(input_.pending()[offset])) return offset;
  }
}

/// An ID over a grid is only its title, and a legend may use the characters of one.
bool Splitter::starts_game_ids(std::size_t offset) {
  const std::string_view line = input_.line_at(offset);
  const bool may_be_row =
      contains(options_.legend, '+') || options_.legend.find("other") != std::string::npos;
  if (may_be_row || line.size() > 64 || !ricochet::looks_like_game_id(line)) return false;
  const std::size_t next = find_token(offset + line.size());
  return next == std::string_view::npos || ricochet::looks_like_game_id(input_.line_at(next));
}

std::optional<Portion> Splitter::next_game_id() {
  const std::size_t token = find_token(0);
  if (token == std::string_view::npos) return std::nullopt;
  input_.skip(token);
  return take(Portion::Kind::game_id, input_.line_at(0).size());
}

std::optional<Portion> Splitter::next_ldtk() {
  mode_ = Mode::ldtk;
  if (!project_)
    project_ = std::make_shared<ldtk::Project>(input_.take_all(), input_.name(), options_);
  const auto index = static_cast<std::size_t>(found_);
  if (index == project_->levels().size()) return std::nullopt;
  const ldtk::LevelEntry& level = project_->levels()[index];
  return Portion{.kind = Portion::Kind::ldtk,
                 .excerpt = {project_, level.json.text(), level.begin},
                 .project = project_,
                 .index = index};
}

/// Content decides the format. The extension only says what a damaged file was meant to be.
std::optional<Portion> Splitter::first() {
  using Kind = Portion::Kind;
  mode_ = Mode::text;
  const std::size_t token = find_token(0);
  if (token == std::string_view::npos) return std::nullopt;
  if (input_.pending().starts_with(png::signature)) return take_rest(Kind::png);
  if (starts_game_ids(token)) {
    mode_ = Mode::game_ids;
    return next_game_id();
  }

  const std::optional<Format> format = format_of(to_path(input_.name()));
  const char bracket = input_.pending()[token];
  if (bracket == '[' || bracket == '{') {
    const std::size_t second = find_token(token + 1);
    if (bracket == '[' && second != std::string_view::npos && input_.pending()[second] == '{') {
      mode_ = Mode::json_array;
      input_.skip(second);
      return next_in_array();
    }
    if (bracket == '{' && second != npos &&
        ldtk::is_ldtk(input_.line_at(second), to_path(input_.name()))) {
      return next_ldtk();
    }
    if (bracket == '{' && format == Format::tmj) return take_rest(Kind::tiled);
    if (bracket == '{' && format == Format::json) mode_ = Mode::json;
  } else {
    const std::string head = lower_case(input_.line_at(token).substr(0, 8));
    if (head.starts_with("<?xml") || head.starts_with("<!") || head.starts_with("<map") ||
        (bracket == '<' && format == Format::tmx)) {
      return take_rest(Kind::tiled);
    }
    if (format == Format::moving_ai &&
        (head.starts_with("type") || head.starts_with("height") || head.starts_with("width"))) {
      return take_rest(Kind::moving_ai);
    }
  }
  if (format == Format::json_lines && bracket != '[') {
    mode_ = Mode::json;
    is_json_lines_ = true;
  }
  return first_in_lines();
}

std::optional<Portion> Splitter::first_in_lines() {
  if (mode_ == Mode::json) return next_json();
  if (!starts_sokoban()) return next_text();
  mode_ = Mode::sokoban;
  return next_sokoban();
}

/// Another tool's file gets one error, which names its format.
std::optional<Portion> Splitter::first_or_advice() {
  input_.more();
  const char* advice = advice_on_foreign_format(input_.pending(), input_.name());
  std::optional<Portion> portion = first();
  if (advice == nullptr || !portion || portion->kind == Portion::Kind::png ||
      mode_ == Mode::sokoban || mode_ == Mode::ldtk)
    return portion;
  try {
    static_cast<void>(portion->parse(input_.name(), {options_.legend, options_.layers}));
    return portion;
  } catch (const Error&) {
    mode_ = Mode::finished;
    return Portion{.kind = Portion::Kind::fault, .fault = advice};
  }
}

std::optional<Portion> Splitter::next() {
  std::optional<Portion> portion;
  try {
    switch (mode_) {
      case Mode::unknown:
        portion = first_or_advice();
        break;
      case Mode::text:
        portion = next_text();
        break;
      case Mode::json:
        portion = next_json();
        break;
      case Mode::json_array:
        portion = next_in_array();
        break;
      case Mode::game_ids:
        portion = next_game_id();
        break;
      case Mode::sokoban:
        portion = next_sokoban();
        break;
      case Mode::ldtk:
        portion = next_ldtk();
        break;
      case Mode::finished:
        return std::nullopt;
    }
  } catch (const Error&) {
    mode_ = Mode::finished;
    throw;
  }
  if (!portion) mode_ = Mode::finished;
  if (!portion && found_ == 0) {
    portion = {.kind = Portion::Kind::fault, .fault = "the input is empty: it holds no level"};
  }
  ++found_;
  return portion;
}

Portion only_portion(Splitter& splitter, std::string_view file) {
  Portion portion = *splitter.next();
  if (const std::optional<Portion> second = splitter.next()) {
    // A damaged level may have fallen into two parts, and then the damage is the better message.
    static_cast<void>(portion.parse(file, {}));
    static_cast<void>(second->parse(file, {}));
    throw Error("a second level starts here, where one is wanted; read the input as a pack",
                {std::string(file), second->excerpt.begin.line, second->excerpt.begin.column});
  }
  return portion;
}

}  // namespace carom
