#pragma once

#include "core/pages/fact_page.h"
#include "widgets/paint/appearance.h"

class QPainter;

namespace asmheat {

struct PlacedLink
{
    QRectF area;
    Link link;
};

struct FactPageLayout
{
    double height = 0;
    /// At which no table is cut short.
    double naturalWidth = 0;
    std::vector<PlacedLink> links;
};

enum class Medium : std::uint8_t { Screen, Picture };

/// Draws the sections, but not the title, from the painter's origin down. A picture has no links.
FactPageLayout paintPage(QPainter& painter, const FactPage& page, const Appearance& appearance, double width,
                         Medium medium);
FactPageLayout measurePage(const FactPage& page, const Appearance& appearance, double width, Medium medium);

} // namespace asmheat
