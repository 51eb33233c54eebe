// The module's one entry point: a call's name and JSON go in, and JSON comes out.
#include <algorithm>
#include <array>
#include <cstring>
#include <new>
#include <string_view>

#include "calls.hpp"
#include "carom/error.hpp"

/// Defined in notify.js.
extern "C" void carom_notify(const char* json);

namespace carom::web {
namespace {

struct Entry {
  std::string_view name;
  Json (*run)(const Call&);
};

constexpr std::array<Entry, 12> entries{{{"solve", call_solve},
                                         {"play", call_play},
                                         {"rules", call_rules},
                                         {"analyze", call_analyze},
                                         {"repair", call_repair},
                                         {"generate", call_generate},
                                         {"read", call_read},
                                         {"read_picture", call_read_picture},
                                         {"write", call_write},
                                         {"deal", call_deal},
                                         {"table", call_table},
                                         {"tiles", call_tiles}}};

std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json failure(const Error& error) {
  const auto& [file, line, column] = error.where();
  return {{"error",
           {{"message", error.message()}, {"file", file}, {"line", line}, {"column", column}}}};
}

Json answer(std::string_view name, const char* request, std::span<const std::uint8_t> bytes) {
  try {
    const auto* entry = std::ranges::find(entries, name, &Entry::name);
    if (entry == entries.end()) throw Error("there is no such call");
    const auto notify = [](const Json& news) { carom_notify(text_of(news).c_str()); };
    return {{"answer", entry->run({Json::parse(request), bytes, notify})}};
  } catch (const Error& error) {
    return failure(error);
  } catch (const std::bad_alloc&) {
    return failure(Error("the memory limit was reached"));
  } catch (const std::exception& error) {
    return failure(Error(std::string("a malformed request: ") + error.what()));
  }
}

}  // namespace
}  // namespace carom::web

/// Returns {"answer": ...} or {"error": ...}, for the caller to free.
extern "C" char* carom_call(const char* name, const char* request, const std::uint8_t* bytes,
                            std::size_t size) {
  using namespace carom::web;
  return strdup(text_of(answer(name, request, {bytes, size})).c_str());
}
