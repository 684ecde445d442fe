#pragma once

#include "core/compare/side.h"
#include "core/pages/fact_page.h"
#include "core/profile/listing.h"

namespace asmheat {

// Heat by idiom. It is always two figures, on the idiom and just after it: because of skid, the first alone misleads.
// JMH's own work comes last, apart from the benchmark's.

FactTable idiomTable(const Listing& listing);
FactTable idiomTable(const Side& left, const Side& right);

} // namespace asmheat
