#pragma once

#include "edit_saver.hpp"

namespace carom::cli {

using RepairSaver = EditSaver;

}  // namespace carom::cli
