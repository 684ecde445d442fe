#include "widgets/paint/code_pen.h"

#include "core/rows/search.h"
#include "widgets/paint/colors.h"

#include <QPainter>

namespace asmheat {

void CodePen::write(QPointF start, const QString& text, const QColor& color, bool isStrong) const
{
    if (QStringView(text).trimmed().isEmpty())
        return;
    painter.setPen(color);
    painter.setFont(isStrong ? appearance.strongCodeFont : appearance.codeFont);
    painter.drawText(start + QPointF(0, appearance.baseline), text);
}

void CodePen::writeUpTo(QPointF end, const QString& text, const QColor& color, bool isStrong) const
{
    write(end - QPointF(appearance.widthOf(countOf(text)), 0), text, color, isStrong);
}

void CodePen::writeLine(QPointF start, const QString& line, int number, Highlighter& highlighter) const
{
    markMatches(start, line, appearance.codeFont);
    for (const ColoredRun& run : highlighter.runsOf(number, appearance.theme.name)) {
        const QString text = line.mid(run.offset, run.length);
        write(start, text, legibleOn(run.color, appearance.theme.background));
        start.rx() += QFontMetricsF(appearance.codeFont).horizontalAdvance(text);
    }
}

void CodePen::markMatches(QPointF start, const QString& text, const QFont& font) const
{
    for (const IndexRange match : matchesIn(text, searchText)) {
        const QFontMetricsF metrics(font);
        painter.fillRect(QRectF(start.x() + metrics.horizontalAdvance(text.first(match.begin)), start.y() + 1,
                                metrics.horizontalAdvance(text.sliced(match.begin, match.size())),
                                appearance.rowHeight - 2),
                         appearance.theme.match);
    }
}

} // namespace asmheat
