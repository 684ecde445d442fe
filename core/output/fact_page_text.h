#pragma once

#include "core/pages/fact_page.h"

namespace asmheat {

/// With its columns aligned. A column that only holds links to comparisons is left out.
QString tableAsText(const FactTable& table);

QString sectionsAsText(const std::vector<Section>& sections);
QString pageAsText(const FactPage& page);

/// The forms in which a plot and a timeline are shown where nothing can be drawn.
FactTable tableOf(const Plot& plot);
FactTable tableOf(const Timeline& timeline);

} // namespace asmheat
