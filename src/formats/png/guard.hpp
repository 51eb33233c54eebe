// Turns libpng's long jumps into exceptions.
#pragma once

#include <png.h>

#include <array>
#include <csetjmp>
#include <cstdio>
#include <string>

#include "carom/error.hpp"

namespace carom::png {

/// Give libpng its address as the error pointer, and on_error as the handler.
class Guard {
 public:
  Guard(std::string preamble, Location where)
      : preamble_(std::move(preamble)), where_(std::move(where)) {}

  [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
    auto& cause = static_cast<Guard*>(png_get_error_ptr(png))->cause_;
    std::snprintf(cause.data(), cause.size(), "%s", message);
    png_longjmp(png, 1);
  }

  /// Runs calls to libpng. An error jumps out of them, so they must own nothing with a destructor.
  template <class Calls>
  void run(png_structp png, Calls calls) {
    // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): libpng reports errors in no other way.
    if (setjmp(png_jmpbuf(png)) != 0) throw Error(preamble_ + cause_.data(), where_);
    calls();
  }

 private:
  std::string preamble_;
  Location where_;
  std::array<char, 200> cause_{};
};

}  // namespace carom::png
