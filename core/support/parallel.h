#pragma once

#include "core/support/progress.h"

namespace asmheat {

/// Does `work` for each index below `count`, on all cores. Only the calling thread reports progress.
void inParallel(int count, const std::function<void(int)>& work, const Progress& progress = ignoreProgress);

} // namespace asmheat
