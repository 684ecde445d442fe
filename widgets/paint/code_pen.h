#pragma once

#include "widgets/paint/appearance.h"

#include <QPointF>
#include <QRawFont>

#include <map>

class QPainter;

namespace asmheat {

/// Writes text in the code font. Shaping took half of a frame's time, and ASCII in a monospaced font needs none.
class CodePen
{
public:
    CodePen(QPainter& painter, const Appearance& appearance);

    void write(QPointF baseline, const QString& text, const QColor& color, bool isStrong = false) const;
    void writeUpTo(QPointF baselineEnd, const QString& text, const QColor& color, bool isStrong = false) const;
    /// `line` has that number in the highlighter's text. Without a highlighter it is plain.
    void writeLine(QPointF baseline, const QString& line, int number, Highlighter* highlighter);

private:
    QPainter& m_painter;
    const Appearance& m_appearance;
    /// Only on screen: a file must hold the text itself.
    QRawFont m_plain;
    QRawFont m_strong;
    /// A highlighter's colours, as made legible so far.
    std::map<QRgb, QColor> m_legible;
};

} // namespace asmheat
