#include "generate/destination.hpp"

#include <fmt/format.h>

#include "output.hpp"
#include "overwriting.hpp"
#include "saving.hpp"
#include "support/path.hpp"
#include "support/text.hpp"

namespace carom::cli {

void MakingFlags::add_to(Command& command) {
  command.texts("--exclude", "FILE",
                "Make no level of this pack, turned or flipped; repeat it for several", exclude);
  command.flag("--record", "Write each level's par, route and difficulty into its meta", record);
  command.text("-o,--output", "FILE", "Write the levels to this file, folder or pattern", output);
  add_format_option(command, format);
  command.flag("--json", "Write each level as a line of JSON", json);
  pictures.add_to(command);
  limits.add_to(command);
}

std::vector<std::string> MakingFlags::excluded_keys() const {
  std::vector<std::string> keys;
  if (exclude.empty()) return keys;
  if (is_among(output, exclude)) {
    throw Error("the new levels would replace the pack that they leave out; give -o another name",
                {output});
  }
  const InputFlags packs{.files = exclude};
  pictures.check(packs, output);
  LevelSource source(packs);
  while (const std::optional<LevelSource::Entry> next = source.next()) {
    keys.push_back(canonical_key(next->entry.parse()));
  }
  return keys;
}

Destination::Destination(MakingFlags& flags, std::int64_t count, const InputFlags& input)
    : flags_(flags), count_(count), format_(flags.json ? Format::json_lines : Format::text) {
  const bool has_file = !flags.output.empty() && flags.output != "-";
  if (has_file) {
    open_file(input);
  } else if (flags.format) {
    if (flags.json) throw Error("--json and --format both choose the format; give one");
    format_ = *flags.format;
  }
  if (has_file && file_->has_file_for_each()) return;
  // It throws if the format holds only one level, which is best learnt before the work.
  static_cast<void>(pack_separator(has_file ? file_->format() : format_, count - 1));
}

void Destination::open_file(const InputFlags& input) {
  const auto note = [](const Location& /*none*/, std::string_view text) { print_note(text); };
  if (!input.files.empty()) {
    room_ = RoomArt::of(to_path(input.files[0]), {input.read.legend, input.read.layers, note});
  }
  file_.emplace(flags_.output, flags_.format, room_ ? room_->format : Format::text);
  file_->check = [this, input](const std::string& target) {
    check_spares_side_files(target, input);
    if (is_among(target, input.files)) throw Error("a level would replace the room", {target});
    if (is_among(target, flags_.exclude))
      throw Error("a level would replace one that is left out", {target});
  };
}

Exit Destination::fill(
    const std::function<GenerateResult(const TakeLevel&, const Control&)>& make) {
  Control control = flags_.limits.control();
  // Whoever reads the levels gets each one promptly, without a write for every level.
  control.progress = [show = control.progress](const Progress& progress) {
    flush_output();
    if (show) show(progress);
  };
  GenerateResult result = make([&](Generated made) { add(std::move(made)); }, control);
  if (result.nearest) add(*result.nearest);
  finish();
  if (result.status != Status::solved) {
    print_note(fmt::format("made {} of {}: {}{}", result.count, counted(count_, "level"),
                           result.reason, result.nearest ? ", and is written last" : ""));
    if (!interrupted()) print_note("ask for less, or raise the limit; see carom generate --help");
  } else if (!result.reason.empty()) {
    print_note(result.reason);
  }
  return exit_for(result.status);
}

void Destination::add(Generated made) {
  if (file_) file_->add(made.level, room_);
  if (!file_ || flags_.json) {
    print(pack_separator(format_, printed_++));
    print(encode(made.level, format_));
  }
  if (!flags_.pictures.wanted()) return;
  Overlay overlay{.difficulty = made.difficulty};
  if (!flags_.pictures.full()) overlay.route = solve(made.level).route;
  if (!made.route_key.empty()) overlay.caption = counted(made.moves, "move");
  if (made.difficulty) {
    overlay.caption += fmt::format(
        "{} {:.1f}", overlay.caption.empty() ? "Difficulty" : ", difficulty", *made.difficulty);
  }
  flags_.pictures.add(std::move(made.level), std::move(overlay));
}

void Destination::finish() {
  if (file_ && file_->levels() > 0) {
    if (const std::string warning = file_->commit(); !warning.empty()) print_note(warning);
    if (!flags_.json) {
      print(fmt::format("Wrote {} to {}\n", counted(file_->levels(), "level"),
                        printable(flags_.output)));
    }
  }
  flags_.pictures.save();
  flush_output();
}

}  // namespace carom::cli
