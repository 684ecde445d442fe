#pragma once

#include "core/rows/row.h"
#include "widgets/paint/appearance.h"

namespace asmheat {

/// Where a table's columns lie, in pixels from its left edge.
struct ColumnLayout
{
    struct Extent
    {
        double left = 0;
        double width = 0;

        double right() const { return left + width; }
        bool contains(double x) const { return left <= x && x < right(); }
    };

    ColumnLayout(const Columns& columns, const Appearance& appearance);

    /// Where arrows meet their rows.
    double tipX() const { return gutter.right() - 3; }
    double laneX(int lane) const { return tipX() - tipLength - lane * laneWidth; }
    double width() const { return java.right(); }
    /// The heat stays in sight while the rest scrolls sideways.
    double pinnedWidth() const { return blockHeat.left; }

    double padding;
    double laneWidth;
    double tipLength;
    std::vector<Extent> heat;
    Extent blockHeat;
    Extent blockRatio;
    Extent gutter;
    Extent address;
    Extent label;
    Extent code;
    Extent what;
    Extent java;
    /// Short comments are elided rather than scrolled to their end: their tooltip has the rest.
    double widthWithShortComments;
};

} // namespace asmheat
