// The whole public API.
#pragma once

#include "carom/board.hpp"
#include "carom/control.hpp"
#include "carom/error.hpp"
#include "carom/formats.hpp"
#include "carom/level.hpp"
#include "carom/route.hpp"
#include "carom/solve.hpp"
