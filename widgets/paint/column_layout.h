#pragma once

#include "core/rows/columns.h"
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
    double width() const { return extents.back().right(); }

    double padding;
    double laneWidth;
    double tipLength;
    /// One for each column.
    std::vector<Extent> extents;
    Extent gutter;
    Extent address;
    Extent code;
    /// The heat stays in sight while the rest scrolls sideways.
    double pinnedWidth = 0;
    /// Short comments are elided rather than scrolled to their end: their tooltip has the rest.
    double widthWithShortComments;
};

} // namespace asmheat
