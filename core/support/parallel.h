#pragma once

#include "core/support/progress.h"

namespace asmheat {

/// Does `work` for each index below `count`, on all cores, until `progress` gives up.
void inParallel(int count, const std::function<void(int)>& work, const Progress& progress = ignoreProgress);

} // namespace asmheat
