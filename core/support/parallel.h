#pragma once

#include "core/support/progress.h"

#include <string_view>

namespace asmheat {

/// Does `work` for each index below `count`, on all cores. Only the calling thread reports progress.
void inParallel(int count, const std::function<void(int)>& work, const Progress& progress = ignoreProgress);

/// The same for the parts of a text, each of whole lines and small enough to stay in a core's cache.
void inParallelOverLines(std::string_view text, const std::function<void(std::string_view)>& work);

} // namespace asmheat
