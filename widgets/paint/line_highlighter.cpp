#include "widgets/paint/line_highlighter.h"

#include "widgets/paint/colors.h"

#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/State>

#include <QPainter>

namespace asmheat {

LineHighlighter::LineHighlighter(const KSyntaxHighlighting::Definition& definition)
{
    setDefinition(definition);
}

void LineHighlighter::paint(QPainter& painter, const QString& line, QPointF topLeft, const Look& look,
                            const KSyntaxHighlighting::State& state)
{
    setTheme(look.theme.source);
    stateAfter(line, state);

    const QFontMetricsF metrics(look.codeFont);
    QPointF position = topLeft + QPointF(0, look.baseline);
    for (const Run& run : m_runs) {
        const QString text = line.mid(run.offset, run.length);
        painter.setPen(legibleOn(run.color, look.theme.background));
        painter.drawText(position, text);
        position.rx() += metrics.horizontalAdvance(text);
    }
}

KSyntaxHighlighting::State LineHighlighter::stateAfter(const QString& line, const KSyntaxHighlighting::State& state)
{
    m_runs.clear();
    return highlightLine(line, state);
}

void LineHighlighter::applyFormat(int offset, int length, const KSyntaxHighlighting::Format& format)
{
    m_runs.push_back({offset, length, format.textColor(theme())});
}

} // namespace asmheat
