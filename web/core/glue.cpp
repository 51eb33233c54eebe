// The C interface, with JavaScript as its listener.
#include "carom/carom.h"

/// Defined in notify.js.
extern "C" void carom_notify(const char* news);

/// The page stops a call by ending its worker, so the listener never does.
extern "C" char* carom_call_from_page(const char* name, const char* request, const void* bytes,
                                      size_t size) {
  const auto listen = [](const char* news, void* /*context*/) {
    carom_notify(news);
    return 0;
  };
  return carom_call_with(name, request, bytes, size, listen, nullptr);
}
