#include "carom/carom.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "api/calls.hpp"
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
                               {"robots_tiles", call_robots_tiles}};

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
  }
}

}  // namespace

void Call::tell(const JsonLine& news) {
  if (listen && listen(news.object())) stop = true;
}

Level Call::level() {
  const auto note = [this](const Location& where, std::string_view text) {
    tell(JsonLine().text("note", Error(std::string(text), where).what()));
  };
  Level level = parse(options.text_or_object("level"),
                      {.legend = options.text("legend").value_or(""), .note = note});
  level_name = level.name;
  level.settings.override_with(options.overrides());
  return level;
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
  carom::api::Call call{.bytes = {static_cast<const std::uint8_t*>(bytes), size}};
  if (listen != nullptr) {
    call.listen = [=](const std::string& news) { return listen(news.c_str(), context) != 0; };
  }
  const auto text = [](const char* given) { return given == nullptr ? "" : given; };
  return strdup(carom::api::answer(text(name), text(request), call).object().c_str());
} catch (const std::bad_alloc&) {
  return nullptr;
}

void carom_free(char* answer) { std::free(answer); }  // NOLINT(*-no-malloc)
