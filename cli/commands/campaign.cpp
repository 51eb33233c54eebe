// carom campaign: makes a game's levels, world by world.
#include "carom/campaign.hpp"

#include <memory>

#include "generate/destination.hpp"
#include "overwriting.hpp"
#include "support/path.hpp"

namespace carom::cli {
namespace {

struct CampaignFlags : MakingFlags {
  std::string file;
};

Exit run(CampaignFlags& flags) {
  const InputFlags input{.files = {flags.file}};
  flags.pictures.check(input, flags.output);
  if (is_among(flags.output, input.files)) {
    throw Error("the levels would replace the campaign; give -o another name", {flags.output});
  }
  std::vector<CampaignWorld> worlds = load_campaign(to_path(flags.file));
  std::int64_t count = 0;
  for (CampaignWorld& world : worlds) {
    world.request.record = flags.record;
    count += std::min(world.request.count, max_generate_count);
  }
  if (!worlds.empty()) worlds.front().request.exclude = flags.excluded_keys();
  return Destination(flags, count, InputFlags())
      .fill([&](const TakeLevel& take, const Control& control) {
        try {
          return generate_campaign(worlds, take, control);
        } catch (const Error& error) {
          if (!error.where().file.empty()) throw;
          throw Error(error.message(), {flags.file});
        }
      });
}

}  // namespace

Command campaign_command() {
  const auto flags = std::make_shared<CampaignFlags>();
  Command command{
      .name = "campaign",
      .summary = "Make a whole game from a file that lists its worlds",
      .details =
          R"(Each world opens with a small level that teaches its new mechanics, and then ramps
up by difficulty. A world takes the options of generate as keys:

  {"seed": 7, "unique": true, "levels": 10, "worlds": [
    {"name": "Lake", "size": "8x8", "difficulty": "1..5"},
    {"name": "Mine", "room": "mine.txt", "difficulty": "3..8", "mechanics": ["pit:2"]}]}

Example:
  carom campaign game.json --record -o game.jsonl --picture game.svg)",
      .run = [flags] { return run(*flags); }};
  command.text("FILE", "FILE", "The campaign, in JSON", flags->file).required = true;
  flags->add_to(command);
  return command;
}

}  // namespace carom::cli
