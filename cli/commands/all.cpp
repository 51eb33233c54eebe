#include "command.hpp"

namespace carom::cli {

// Each is defined in the file of its name.
Command solve_command();
Command replay_command();
Command analyze_command();
Command repair_command();
Command generate_command();
Command campaign_command();
Command table_command();
Command connect_command();
Command convert_command();
Command render_command();
Command play_command();
Command deal_command();
Command judge_command();
Command completion_command();
Command manual_command();

std::vector<Command> all_commands() {
  return {solve_command(),    replay_command(),     analyze_command(), repair_command(),
          generate_command(), campaign_command(),   table_command(),   connect_command(),
          convert_command(),  render_command(),     play_command(),    deal_command(),
          judge_command(),    completion_command(), manual_command()};
}

}  // namespace carom::cli
