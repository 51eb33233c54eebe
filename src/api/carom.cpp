#include "carom/carom.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "api/calls.hpp"
#include "formats/ends.hpp"
#include "support/text.hpp"

namespace carom::api {
namespace {

struct NamedCall {
  std::string_view name;
  JsonLine (*run)(Call&);
};

constexpr NamedCall calls[] = {{"solve", call_solve},
                               {"analyze", call_analyze},
                               {"repair", call_repair},
                               {"generate", call_generate},
                               {"campaign", call_campaign},
                               {"analyze_pack", call_analyze_pack},
                               {"table", call_table},
                               {"play", call_play},
                               {"rules", call_rules},
                               {"tiles", call_tiles},
                               {"read", call_read},
                               {"read_picture", call_read_picture},
                               {"write", call_write},
                               {"robots_deal", call_robots_deal},
                               {"robots_setup", call_robots_setup},
                               {"robots_tiles", call_robots_tiles},
                               {"game", call_game},
                               {"hint", call_hint},
                               {"solve_queries", call_solve_queries},
                               {"replay", call_replay},
                               {"connect", call_connect},
                               {"convert", call_convert},
                               {"render", call_render},
                               {"deal", call_deal},
                               {"judge", call_judge}};

JsonLine answer(std::string_view name, std::string_view request, Call& call) {
  try {
    const auto* found = std::ranges::find(calls, name, &NamedCall::name);
    if (found == std::end(calls)) throw Error("there is no call named " + quote(name));
    call.options = Options(request);
    JsonLine line = found->run(call);
    call.options.refuse_the_rest();
    return line;
  } catch (const Error& error) {
    return error_line(call.level_name, error);
  } catch (const std::bad_alloc&) {
    return error_line(call.level_name, Error("the memory limit was reached"));
  } catch (const std::exception& error) {
    return error_line(call.level_name, Error(error.what()));
  } catch (...) {
    return error_line(call.level_name, Error("the listener threw an exception"));
  }
}

}  // namespace

void Call::tell(const JsonLine& news) {
  if (listen && listen(news.object())) stop = true;
}

Level Call::Overrides::applied_to(Level level) const {
  level.settings.override_with(settings);
  set_ends(level, from, to);
  return level;
}

Call::Overrides Call::overrides() {
  return {options.overrides(), options.cell("from"), options.cell("to")};
}

std::string Call::level_text() {
  return bytes.empty() ? options.text_or_object("level") : std::string(bytes.begin(), bytes.end());
}

ReadOptions Call::read_options() {
  const auto note = [this](const Location& where, std::string_view text) {
    tell(JsonLine().text("note", Error(std::string(text), where).what()));
  };
  return {options.text("legend").value_or(""), options.texts("layers"), note};
}

Level Call::level() {
  const std::string text = level_text();
  Level level = parse(text, read_options());
  level_name = level.name;
  return overrides().applied_to(std::move(level));
}

Control Call::control() {
  const auto report = [this](const Progress& progress) {
    JsonLine line;
    line.number("lower_bound", progress.lower_bound).number("states", progress.states);
    if (progress.best) line.number("best", *progress.best);
    tell(JsonLine().json("progress", line.object()));
  };
  Control control{.time_limit = options.real("time_limit"),
                  .memory_limit = options.real("memory_limit"),
                  .threads = options.small_integer("threads").value_or(1),
                  .stop = &stop,
                  .progress = report};
  options.refuse_the_rest();
  return control;
}

}  // namespace carom::api

char* carom_call(const char* name, const char* request) {
  return carom_call_with(name, request, nullptr, 0, nullptr, nullptr);
}

char* carom_call_with(const char* name, const char* request, const void* bytes, size_t size,
                      int (*listen)(const char* news, void* context), void* context) try {
  carom::api::Call call{.bytes = {static_cast<const std::uint8_t*>(bytes), bytes ? size : 0}};
  if (listen != nullptr) {
    call.listen = [=](const std::string& news) { return listen(news.c_str(), context) != 0; };
  }
  const char* null = name == nullptr                 ? "the name"
                     : request == nullptr            ? "the request"
                     : bytes == nullptr && size != 0 ? "the pointer to the bytes"
                                                     : nullptr;
  const std::string answer =
      (null ? carom::error_line("", carom::Error(std::string(null) + " of the call is NULL"))
            : carom::api::answer(name, request, call))
          .object();
  auto* copy = static_cast<char*>(std::malloc(answer.size() + 1));  // NOLINT(*-no-malloc)
  if (copy != nullptr) std::memcpy(copy, answer.c_str(), answer.size() + 1);
  return copy;
} catch (...) {
  return nullptr;
}

void carom_free(char* answer) { std::free(answer); }  // NOLINT(*-no-malloc)
