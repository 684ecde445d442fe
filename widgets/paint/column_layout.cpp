#include "widgets/paint/column_layout.h"

#include <QFontMetricsF>

namespace asmheat {

ColumnLayout::ColumnLayout(const Columns& columns, const Appearance& appearance)
    : padding(std::round(appearance.characterWidth * 0.9))
    , laneWidth(std::round(appearance.characterWidth))
    , tipLength(std::round(appearance.characterWidth * 2.1))
{
    const QFontMetricsF titleMetrics(appearance.titleFont);
    double x = 0;
    const auto place = [&x](double width) {
        const Extent extent{x, std::ceil(width)};
        x = extent.right();
        return extent;
    };
    const auto placeColumn = [&](const Column& column, double margin) {
        const double content = std::max(appearance.widthOf(column.width), titleMetrics.horizontalAdvance(column.title));
        return place(column.width > 0 ? content + margin : 0);
    };

    for (const Column& column : columns.heat)
        heat.push_back(placeColumn(column, 2 * padding));
    blockHeat = placeColumn(columns.blockHeat, 2 * padding);
    blockRatio = placeColumn(columns.blockRatio, padding);
    gutter = place(padding + tipLength + std::max(0, columns.lanes - 1) * laneWidth + 3);
    address = placeColumn(columns.address, padding);
    label = placeColumn(columns.label, 1.5 * padding);
    code = placeColumn(columns.code, 3 * padding);
    what = place(columns.what.width > 0 ? appearance.widthOf(columns.what.width) * 0.8 + 3 * padding : 0);
    // Proportional text takes about this much of the room of as many code characters.
    java = place(appearance.widthOf(columns.java.width) * 0.88 + (columns.java.width > 0 ? 2 * padding : 0));
    widthWithShortComments = std::min(width(), java.left + appearance.widthOf(16));
}

} // namespace asmheat
