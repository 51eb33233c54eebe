// The C interface, with JavaScript as its listener.
#include "carom/carom.h"

/// Defined in notify.js. It returns nonzero to stop the call.
extern "C" int carom_notify(const char* news);

extern "C" char* carom_call_from_page(const char* name, const char* request, const void* bytes,
                                      size_t size) {
  const auto listen = [](const char* news, void* /*context*/) { return carom_notify(news); };
  return carom_call_with(name, request, bytes, size, listen, nullptr);
}
