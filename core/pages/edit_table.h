#pragma once

#include "core/changes/changes.h"
#include "core/pages/fact_page.h"

namespace asmheat {

/// The diff of the sources, with each line's time before and after. None where nothing was edited.
std::vector<Section> editSections(const Changes& changes);

} // namespace asmheat
