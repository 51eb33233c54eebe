// What JavaScript can ask of the core. web/src/core/protocol.ts gives the shape of each request
// and answer. Each call throws Error for bad input.
#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json.hpp>
#include <span>

namespace carom::web {

using Json = nlohmann::json;

struct Call {
  Json request;
  /// A file's contents or a picture's pixels.
  std::span<const std::uint8_t> bytes;
  /// Hands the caller news, such as progress, before the answer is ready.
  std::function<void(const Json&)> notify;
};

Json call_solve(const Call& call);
Json call_play(const Call& call);
Json call_rules(const Call& call);

Json call_analyze(const Call& call);
Json call_repair(const Call& call);
Json call_generate(const Call& call);

Json call_read(const Call& call);
Json call_read_picture(const Call& call);
Json call_write(const Call& call);

Json call_deal(const Call& call);
Json call_table(const Call& call);
Json call_tiles(const Call& call);

}  // namespace carom::web
