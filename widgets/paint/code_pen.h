#pragma once

#include "widgets/paint/appearance.h"

#include <QPointF>

class QPainter;

namespace asmheat {

/// Writes text in the code font.
class CodePen
{
public:
    CodePen(QPainter& painter, const Appearance& appearance);

    void write(QPointF baseline, const QString& text, const QColor& color, bool isStrong = false) const;
    void writeUpTo(QPointF baselineEnd, const QString& text, const QColor& color, bool isStrong = false) const;
    /// `line` has that number in the highlighter's text. Without a highlighter it is plain.
    void writeLine(QPointF baseline, const QString& line, int number, Highlighter* highlighter) const;

private:
    QPainter& m_painter;
    const Appearance& m_appearance;
};

} // namespace asmheat
