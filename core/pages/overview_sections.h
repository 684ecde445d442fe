#pragma once

#include "core/compare/shapes.h"
#include "core/findings/explained.h"
#include "core/pages/fact_page.h"
#include "core/profile/profile.h"

namespace asmheat {

// The parts of the Overview, each from a file of its own.

/// The cautions, the findings, the calls and the hot loops and, with stacks, the user's code and the other threads.
std::vector<Section> explainingSections(const Explained& explained);

/// The user's hot methods as source, each line with its time and what that is mostly in. None where no line has
/// samples.
std::vector<Section> usersCodeSections(const ForkRef& fork, const Profile& profile);

/// The call tree as a table, and below it what its marks and the JIT's words mean.
std::vector<Section> callTreeSections(const ForkRef& fork, const Profile& profile);

/// The methods with most samples of their own, each with its callers.
FactTable hottestMethodTable(const ForkRef& fork, const Profile& profile);

/// What heads the Overview of a recording without a score: its processor time, how it ended, and its timeline.
std::vector<Section> programSections(const ForkRef& fork);

/// The tables of shapes and of forks.
std::vector<Section> shapeTables(const LogPtr& log, int benchmarkIndex, const Shapes& shapes);

/// The tables that close JMH's report or, for listings that come without one, a table of those.
std::vector<Section> printedTablesOf(const ForkRef& fork);

} // namespace asmheat
