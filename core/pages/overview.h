#pragma once

#include "core/compare/shapes.h"
#include "core/pages/fact_page.h"

namespace asmheat {

/// One benchmark's score, and why one fork, by default the typical one, takes that long.
FactPage explanationOf(const LogPtr& log, int index, std::optional<int> fork = std::nullopt);
/// The same, followed by its forks and iterations, JMH's own tables, and the JVM.
FactPage overviewOf(const LogPtr& log, int index, std::optional<int> fork = std::nullopt);

/// Whether it is a recording or has stacks, or the benchmark that it opens on has a finding or a caution, or forks that
/// ran different code.
bool opensOnOverview(const LogPtr& log);

/// Whether it has the scores of several benchmarks, and so opens on the page of them all.
bool opensOnSuite(const Log& log);

} // namespace asmheat
