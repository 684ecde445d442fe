#include "widgets/paint/column_layout.h"

#include <QFontMetricsF>

namespace asmheat {

ColumnLayout::ColumnLayout(const Columns& columns, const Appearance& appearance)
    : padding(std::round(appearance.characterWidth * 0.9))
    , laneWidth(std::round(appearance.characterWidth * (columns.isNarrow ? 0.65 : 1)))
    , tipLength(std::round(appearance.characterWidth * 2.1))
{
    const QFontMetricsF titleMetrics(appearance.titleFont);
    double x = 0;
    for (const Column& column : columns.all) {
        double content = appearance.widthOf(column.width);
        // Proportional text takes about this much of the room of as many code characters.
        if (column.style > ColumnStyle::Instruction)
            content *= column.style == ColumnStyle::Tag ? 0.8 : 0.88;
        else
            content = std::max(content, titleMetrics.horizontalAdvance(column.title));
        double room = column.width > 0 ? content + column.gap * padding : 0;
        if (column.style == ColumnStyle::Arrows)
            room = padding + tipLength + std::max(0, columns.lanes - 1) * laneWidth + 3;
        extents.push_back({x, std::ceil(room)});
        x = extents.back().right();
    }
    gutter = extents[columns.indexOf(ColumnStyle::Arrows)];
    address = extents[columns.indexOf(ColumnStyle::RowAddress)];
    code = extents[columns.indexOf(ColumnStyle::Instruction)];
    pinnedWidth = extents[columns.of(ColumnStyle::HeatFigure).end].left;
    widthWithShortComments = std::min(width(), extents.back().left + appearance.widthOf(16));
}

} // namespace asmheat
