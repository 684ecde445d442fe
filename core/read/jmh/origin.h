#pragma once

#include "core/model/region.h"

namespace asmheat {

/// The line below a region's banner, in any of JMH's layouts.
Origin parseRegionHeader(std::string_view header);

/// A row of `Hottest Regions` or `Hottest Methods`.
Origin parseTableLabel(std::string_view label);

/// What HotSpot's own lines above a listing say: `Compiled method (c2) …`, `# {method} …`, or a stub's header.
Origin parseListingPreamble(std::string_view lines);

/// Whether HotSpot begins another method or stub with this line, or JMH a region.
bool isListingHeader(std::string_view content);

/// The header of the stub that holds most of the heat on the region's lines. Empty for none.
Method hottestStubIn(const Region& region);

} // namespace asmheat
