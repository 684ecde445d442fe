#include "widgets/paint/code_pen.h"

#include "core/support/ranges.h"
#include "widgets/paint/colors.h"

#include <QPainter>

namespace asmheat {

CodePen::CodePen(QPainter& painter, const Appearance& appearance)
    : m_painter(painter)
    , m_appearance(appearance)
{
}

void CodePen::write(QPointF baseline, const QString& text, const QColor& color, bool isStrong) const
{
    if (QStringView(text).trimmed().isEmpty())
        return;
    m_painter.setPen(color);
    m_painter.setFont(isStrong ? m_appearance.strongCodeFont : m_appearance.codeFont);
    m_painter.drawText(baseline, text);
}

void CodePen::writeUpTo(QPointF baselineEnd, const QString& text, const QColor& color, bool isStrong) const
{
    write(baselineEnd - QPointF(m_appearance.widthOf(countOf(text)), 0), text, color, isStrong);
}

void CodePen::writeLine(QPointF baseline, const QString& line, int number, Highlighter* highlighter) const
{
    if (!highlighter) {
        write(baseline, line, m_appearance.theme.text);
        return;
    }
    for (const ColoredRun& run : highlighter->runsOf(number, m_appearance.theme.name)) {
        const QString text = line.mid(run.offset, run.length);
        write(baseline, text, legibleOn(run.color, m_appearance.theme.background));
        baseline.rx() += QFontMetricsF(m_appearance.codeFont).horizontalAdvance(text);
    }
}

} // namespace asmheat
