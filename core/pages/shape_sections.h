#pragma once

#include "core/compare/shapes.h"
#include "core/pages/fact_page.h"

namespace asmheat {

/// Whether the forks ran the same code, and whether those that did score alike. None for a single fork.
std::vector<Section> shapeFindings(const Benchmark& benchmark, const Shapes& shapes);

/// The tables of shapes and of forks.
std::vector<Section> shapeTables(const LogPtr& log, int benchmarkIndex, const Shapes& shapes);

} // namespace asmheat
