#pragma once

#include "core/changes/changes.h"
#include "core/pages/fact_page.h"

namespace asmheat {

/// The flame graph of the slower side, with how each box differs on the other. None unless a side is slower.
std::vector<Section> differenceFlameSections(const Changes& changes);

} // namespace asmheat
