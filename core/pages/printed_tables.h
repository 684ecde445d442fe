#pragma once

#include "core/pages/fact_page.h"

namespace asmheat {

/// The tables that close JMH's report or, for listings that come without one, a table of those.
std::vector<Section> printedTablesOf(const ForkRef& fork);

} // namespace asmheat
