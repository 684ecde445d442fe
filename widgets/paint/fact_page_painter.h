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

struct DocumentLayout
{
    double height = 0;
    /// At which no table is cut short.
    double naturalWidth = 0;
    std::vector<PlacedLink> links;
};

enum class Medium : std::uint8_t { Screen, Picture };

/// Draws the sections, but not the title, from the painter's origin down. A picture has no links.
DocumentLayout paintDocument(QPainter& painter, const Document& document, const Look& look, double width,
                             Medium medium);
DocumentLayout measureDocument(const Document& document, const Look& look, double width, Medium medium);

} // namespace asmheat
