#pragma once

#include "core/support/error.h"

namespace asmheat {

struct GraphLayout;

/// Gives the nodes their places, and the layout its curves, loop boxes and size.
Result<void> placeWithGraphviz(GraphLayout& layout);

} // namespace asmheat
