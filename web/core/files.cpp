// The calls that read and write levels.
#include <fmt/core.h>

#include <sstream>

#include "carom/formats.hpp"
#include "carom/render.hpp"
#include "carom/ricochet.hpp"
#include "formats/picture.hpp"
#include "values.hpp"

namespace carom::web {
namespace {

/// Gathers the answer of a call that reads.
class Reading {
 public:
  explicit Reading(const Json& request)
      : file_(request.value("file", "")),
        legend_(request.value("legend", "")),
        max_side_(request.at("max_side")) {}

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] std::size_t size() const { return levels_.size(); }
  [[nodiscard]] Json answer() const { return {{"levels", levels_}, {"notes", notes_}}; }

  ReadOptions options() {
    return {.legend = legend_,
            .note = [this](const Location&, std::string_view text) { note(text); }};
  }
  void note(std::string_view text) { notes_.push_back(text); }

  void add(const Level& level) {
    const Board& board = level.board;
    if (board.rows() > max_side_ || board.cols() > max_side_) {
      throw Error(fmt::format("this {}x{} board is past the {} cells a side that the studio draws; "
                              "the carom command takes it",
                              board.rows(), board.cols(), max_side_),
                  {file_});
    }
    levels_.push_back(draft_of(level));
  }

 private:
  std::string file_;
  std::string legend_;
  int max_side_;
  Json levels_ = Json::array();
  Json notes_ = Json::array();
};

Overlay overlay_in(const Call& call, const Level& level) {
  return {.route = played_in(call, level),
          .traps = call.request.value("traps", std::vector<Cell>{}),
          .idle_walls = call.request.value("idle_walls", std::vector<Cell>{})};
}

}  // namespace

Json call_read(const Call& call) {
  const std::string text(call.bytes.begin(), call.bytes.end());
  Reading reading(call.request);
  if (ricochet::looks_like_game_id(text)) {
    Json answer = reading.answer();
    answer["game_id"] = text;
    return answer;
  }
  std::istringstream stream(text);
  PackReader pack(stream, reading.file(), reading.options());
  const std::size_t most = call.request.at("max_levels");
  while (const std::optional<PackEntry> entry = pack.next()) {
    if (reading.size() == most) {
      reading.note(fmt::format("only the first {} levels are shown", most));
      break;
    }
    reading.add(entry->parse());
  }
  if (reading.size() == 0) throw Error("there is no level in it", {reading.file()});
  return reading.answer();
}

Json call_read_picture(const Call& call) {
  Reading reading(call.request);
  reading.add(maze_from_rgba(call.bytes, call.request.at("width"), call.request.at("height"),
                             {reading.file()}, reading.options()));
  return reading.answer();
}

Json call_write(const Call& call) {
  const Level level = level_in(call);
  const std::string format = call.request.at("format");
  if (format == "svg") return to_svg(level, overlay_in(call, level));
  return format == "json" ? carom::to_json(level) + '\n' : to_text(level);
}

}  // namespace carom::web
