#include "manual/manual.hpp"

#include "command.hpp"
#include "output.hpp"

namespace carom::cli {

Command manual_command() {
  Command command{"manual", "Print the manual page, in roff",
                  R"(Installing Carom puts the page in place. To read it without installing:
  carom manual | man -l -
)"};
  command.run = [] {
    print(manual::manual_page(all_commands()));
    return Exit::done;
  };
  return command;
}

}  // namespace carom::cli
