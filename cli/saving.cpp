#include "saving.hpp"

#include <atomic>
#include <optional>
#include <utility>

#include "overwriting.hpp"

namespace carom::cli {

void SavingFlags::add_to(Command& command, std::string output_help) {
  command.flag("--json", "Write a line of JSON for each level", json);
  command.text("-o,--output", "FILE", std::move(output_help), output);
  input.add_to(command);
  pictures.add_to(command);
  limits.add_to(command);
}

Exit SavingFlags::run(const std::function<Report(Job&)>& work,
                      const std::function<void(bool)>& save) const {
  check_spares_side_files(output, input);
  pictures.check(input, output);
  std::atomic<bool> alone = false;
  std::atomic<std::int64_t> unreported = 0;  // Such as those that ran out of memory.
  const Exit exit = for_each_level(input, limits, json, [&](Job& job) {
    alone = job.alone;
    ++unreported;
    Report report = work(job);
    --unreported;
    return report;
  });
  // Ctrl-C may leave the rest of a pack unread.
  save(exit != Exit::bad_input && unreported == 0 && (alone || !interrupted()));
  pictures.save();
  return exit;
}

Exit SavingFlags::run_edits(const std::function<Report(Job&, EditSaver*)>& work) const {
  std::optional<EditSaver> saver;
  if (!output.empty()) saver.emplace(output, input, json);
  return run([&](Job& job) { return work(job, saver ? &*saver : nullptr); },
             [&](bool input_is_whole) {
               if (saver) saver->finish(input_is_whole);
             });
}

}  // namespace carom::cli
