#pragma once

#include "core/compare/shapes.h"
#include "core/pages/fact_page.h"

namespace asmheat {

/// The tables of shapes and of forks.
std::vector<Section> shapeTables(const LogPtr& log, int benchmarkIndex, const Shapes& shapes);

} // namespace asmheat
