#include "widgets/paint/code_pen.h"

#include "core/support/count.h"
#include "widgets/paint/colors.h"

#include <QGlyphRun>
#include <QPainter>
#include <QWidget>

namespace asmheat {

namespace {

bool needsShaping(const QString& text)
{
    return std::ranges::any_of(text, [](QChar character) { return character.unicode() > 0x7e; });
}

} // namespace

CodePen::CodePen(QPainter& painter, const Appearance& appearance)
    : m_painter(painter)
    , m_appearance(appearance)
{
    if (dynamic_cast<const QWidget*>(painter.device())) {
        m_plain = QRawFont::fromFont(appearance.codeFont);
        m_strong = QRawFont::fromFont(appearance.strongCodeFont);
    }
}

void CodePen::write(QPointF baseline, const QString& text, const QColor& color, bool isStrong) const
{
    if (QStringView(text).trimmed().isEmpty())
        return;
    m_painter.setPen(color);
    const QRawFont& font = isStrong ? m_strong : m_plain;
    if (!font.isValid() || needsShaping(text)) {
        m_painter.setFont(isStrong ? m_appearance.strongCodeFont : m_appearance.codeFont);
        m_painter.drawText(baseline, text);
        return;
    }
    QList<QPointF> positions(text.size());
    for (const int index : indicesOf(positions))
        positions[index].setX(m_appearance.widthOf(index));
    QGlyphRun run;
    run.setRawFont(font);
    run.setGlyphIndexes(font.glyphIndexesForString(text));
    run.setPositions(positions);
    m_painter.drawGlyphRun(baseline, run);
}

void CodePen::writeUpTo(QPointF baselineEnd, const QString& text, const QColor& color, bool isStrong) const
{
    write(baselineEnd - QPointF(m_appearance.widthOf(countOf(text)), 0), text, color, isStrong);
}

void CodePen::writeLine(QPointF baseline, const QString& line, int number, Highlighter* highlighter)
{
    if (!highlighter) {
        write(baseline, line, m_appearance.theme.text);
        return;
    }
    for (const ColoredRun& run : highlighter->runsOf(number, m_appearance.theme.name)) {
        const QString text = line.mid(run.offset, run.length);
        QColor& color = m_legible[run.color];
        if (!color.isValid())
            color = legibleOn(run.color, m_appearance.theme.background);
        write(baseline, text, color);
        baseline.rx() += needsShaping(text) ? QFontMetricsF(m_appearance.codeFont).horizontalAdvance(text)
                                            : m_appearance.widthOf(run.length);
    }
}

} // namespace asmheat
